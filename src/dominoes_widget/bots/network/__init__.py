"""The network that `expert` plays by: its inputs, its layers and its trained weights."""
