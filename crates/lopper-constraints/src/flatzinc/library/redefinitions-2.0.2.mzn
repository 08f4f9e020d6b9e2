predicate symmetry_breaking_constraint(var bool: b) = b;
predicate redundant_constraint(var bool: b) = b;

% lopper takes the first index of an array, so the index needs no shifted copy.
predicate lopper_element_int(var int: i, int: first, array[int] of var int: x, var int: y);
predicate array_var_int_element_nonshifted(var int: i, array[int] of var int: x, var int: y) =
  lopper_element_int(i, min(index_set(x)), array1d(x), y);
predicate lopper_element_bool(var int: i, int: first, array[int] of var bool: x, var bool: y);
predicate array_var_bool_element_nonshifted(var int: i, array[int] of var bool: x, var bool: y) =
  lopper_element_bool(i, min(index_set(x)), array1d(x), y);

predicate array_var_float_element_nonshifted(var int: i, array[int] of var float: x, var float: y) =
  array_var_float_element(i + 1 - min(index_set(x)), array1d(x), y);

predicate array_var_set_element_nonshifted(var int: i, array[int] of var set of int: x, var set of int: y) =
  array_var_set_element(i + 1 - min(index_set(x)), array1d(x), y);
