"""Prints the diagram in architecture.md from the gate's own table."""

from collections import defaultdict

from wonjang.evidence.moves import OWED, TRANSITIONS

moves = defaultdict(list)
for (before, move), after in TRANSITIONS.items():
    if before is not after:
        moves[before, after].append(move.value)

print("stateDiagram-v2")
print("    [*] --> listed")
for (before, after), names in moves.items():
    print(f"    {before} --> {after}: {', '.join(names)}")
print("    classDef owed stroke-width:4px")
print(f"    class {', '.join(sorted(OWED))} owed")
