from dominoes_widget.game.seats import Names

NAMES = Names(["You", "Computer 1", "Computer 2", "Computer 3"])  # as the table calls the seats
NAMES.you = 0
