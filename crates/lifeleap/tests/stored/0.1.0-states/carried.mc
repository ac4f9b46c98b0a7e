[M2] (lifeleap)
#@ @RULE Ripple
#@ @TABLE
#@ n_states:3
#@ neighborhood:vonNeumann
#@ symmetries:rotate4
#@ 0,1,0,0,0,2
#@ 2,0,0,0,0,1
#R Ripple
#G 9
1 0 0 0 2
2 0 0 0 1
3 0 0 0 2
4 0 0 0 3
5 0 0 0 4
1 2 0 1 2
2 0 0 6 0
3 0 0 7 0
4 0 0 8 0
5 0 0 9 0
1 2 0 0 0
1 1 2 2 0
2 11 12 0 0
3 13 0 0 0
4 14 0 0 0
5 15 0 0 0
6 5 10 0 16
