#!/usr/bin/env python3
"""Prints the columns of a CSV table that have gaps, or both numbers and text."""
import csv
import sys


def is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True


with open(sys.argv[1], newline="", encoding="utf-8-sig") as table:
    header, *rows = csv.reader(table)

for index, name in enumerate(header):
    cells = [row[index].strip() for row in rows if index < len(row) and row[index].strip()]
    numbers = sum(map(is_number, cells))
    if len(cells) < len(rows):
        print(f"{name}: {len(rows) - len(cells)} of {len(rows)} cells are empty")
    if 0 < numbers < len(cells):
        print(f"{name}: {len(cells) - numbers} text cells among numbers")
