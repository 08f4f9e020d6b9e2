include "fzn_disjunctive.mzn";

% lopper lets a task that takes no time fall within another, so such tasks are also kept apart in pairs.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  fzn_disjunctive(s, d) /\
  forall(a, b in index_set(s) where a < b /\ min(lb(d[a]), lb(d[b])) <= 0)(s[b] >= s[a] + d[a] \/ s[a] >= s[b] + d[b]);
