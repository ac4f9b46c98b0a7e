[M2]
#@ @RULE Seed
#@ @TABLE
#@ n_states:4
#@ neighborhood:vonNeumann
#@ symmetries:rotate4
#@ var a={1,2}
#@ var b={0,a,3}
#@ 0,a,b,0,0,a # a comment
#@ 1,b,b,a,3,2
#@ @COLORS
#@ 1 255 0 0
#@ 0 0 255 0 255 0
#R Seed
1 1 2 3 0
2 0 1 1 0
