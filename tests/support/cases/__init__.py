"""Seeded cases for 1brc, which property.py and fuzz.py hold against the reference.

generate   valid inputs and their options
questions  tables, and questions about them
mutate     damage to inputs and to command lines
check      runs 1brc and compares
"""
