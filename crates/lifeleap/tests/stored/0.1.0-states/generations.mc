[M2] (lifeleap)
#R 345/2/4
#G 40
#N Acorn
#O Charles Corderman
#C Seven cells that settle at generation 5,206 with 633 cells.
#C Kind: methuselah
1 0 0 3 3
2 0 0 1 0
3 0 0 2 0
1 2 2 1 1
2 4 0 0 0
3 5 0 0 0
4 3 0 6 0
5 7 0 0 0
6 0 0 8 0
7 0 0 0 9
