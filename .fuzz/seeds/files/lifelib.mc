[M2] (lifelib)
#CLL state-numbering lifelib
#CRULE 2o/2m/4H
#R /2/4
1 1 2 6 0
2 0 0 0 1
