from rlgrade.authoring.mistakes import Block

settings = Block("route_settings")

settings_out_of_range = settings("return 1.0, 0.0")
"""a setting is outside its range. Give gamma first, and keep it from 0.1 to 0.99."""
