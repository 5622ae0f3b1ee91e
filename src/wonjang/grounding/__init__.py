"""Does this text support this claim?"""
