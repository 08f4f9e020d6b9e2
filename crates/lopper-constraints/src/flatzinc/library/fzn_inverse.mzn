predicate lopper_inverse(array[int] of var int: f, int: first_f, array[int] of var int: g, int: first_g);
predicate fzn_inverse(array[int] of var int: f, array[int] of var int: g) =
  if length(f) = 0 \/ length(g) = 0 then length(f) = length(g)
  else lopper_inverse(f, min(index_set(f)), g, min(index_set(g))) endif;
