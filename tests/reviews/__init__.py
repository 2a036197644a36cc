NAMES = ["You", "Computer 1", "Computer 2", "Computer 3"]  # as the table calls the seats
