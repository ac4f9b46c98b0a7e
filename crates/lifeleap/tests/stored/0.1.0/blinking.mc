[M2] (lifeleap)
#R B03/S23:K40*,50
#G 7
#N Glider
#O Richard Guy
#C Five cells that move one cell diagonally every 4 generations.
#C Kind: spaceship
#C Year: 1970
$$$$$$......**$......**$
4 0 0 0 1
5 0 0 0 2
$$$***$*..*$*.*.*$*...*$*.*.*$
4 0 0 4 0
5 0 0 5 0
......**$.......*$.......*$.......*$
4 0 7 0 0
5 0 8 0 0
****$.**.*$*..**$*..**$
4 10 0 0 0
5 11 0 0 0
6 3 6 9 12
