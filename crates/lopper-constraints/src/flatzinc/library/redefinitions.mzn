% lopper has no set variables, so each becomes a list of Booleans.
include "nosets.mzn";

% A test that is needed in only one direction is implied, and not reified.
predicate int_eq_imp(var int: a, var int: b, var bool: r);
predicate int_ne_imp(var int: a, var int: b, var bool: r);
predicate int_le_imp(var int: a, var int: b, var bool: r);
predicate int_lt_imp(var int: a, var int: b, var bool: r);
predicate int_lin_eq_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_ne_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate int_lin_le_imp(array[int] of int: as, array[int] of var int: bs, int: c, var bool: r);
predicate set_in_imp(var int: x, set of int: s, var bool: r);
predicate array_bool_and_imp(array[int] of var bool: as, var bool: r);
predicate array_bool_or_imp(array[int] of var bool: as, var bool: r);
predicate bool_clause_imp(array[int] of var bool: as, array[int] of var bool: bs, var bool: r);
