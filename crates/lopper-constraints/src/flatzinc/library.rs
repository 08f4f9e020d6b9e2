//! The files that tell MiniZinc how to run lopper, and which constraints it takes whole.

use serde_json::json;

const INTS: &str = "array[int] of var int";
const BOOLS: &str = "array[int] of var bool";
const NUMBERS: &str = "array[int] of int";

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("library/", $name)))),*]
    };
}

/// Those that say more than that a predicate is lopper's own.
const WRITTEN: [(&str, &str); 10] = files!(
    "redefinitions.mzn",
    "redefinitions-2.0.mzn",
    "redefinitions-2.0.2.mzn",
    "fzn_circuit.mzn",
    "fzn_subcircuit.mzn",
    "fzn_inverse.mzn",
    "fzn_regular.mzn",
    "fzn_table_int.mzn",
    "fzn_table_bool.mzn",
    "fzn_disjunctive_strict.mzn"
);

/// Each file of the solver's library, with its text.
pub fn library() -> Vec<(String, String)> {
    let mut declared = vec![
        ("all_different_int".into(), format!("{INTS}: x")),
        ("count_eq".into(), format!("{INTS}: x, var int: y, var int: c")),
        ("nvalue".into(), format!("var int: n, {INTS}: x")),
        ("cumulative".into(), format!("{INTS}: s, {INTS}: d, {INTS}: r, var int: b")),
        ("disjunctive".into(), format!("{INTS}: s, {INTS}: d")),
    ];
    for end in ["", "_closed"] {
        declared.push((
            format!("global_cardinality{end}"),
            format!("{INTS}: x, {NUMBERS}: cover, {INTS}: counts"),
        ));
        declared.push((
            format!("global_cardinality_low_up{end}"),
            format!("{INTS}: x, {NUMBERS}: cover, {NUMBERS}: least, {NUMBERS}: most"),
        ));
    }
    for (kind, list) in [("int", INTS), ("bool", BOOLS)] {
        declared.extend(
            ["less", "lesseq"]
                .map(|it| (format!("lex_{it}_{kind}"), format!("{list}: x, {list}: y"))),
        );
    }
    let file = |(name, parameters): (String, String)| {
        (format!("fzn_{name}.mzn"), format!("predicate fzn_{name}({parameters});\n"))
    };
    declared.into_iter().map(file).chain(WRITTEN.map(|it| (it.0.into(), it.1.into()))).collect()
}

/// The text of the `.msc` file, for a solver that `command` runs and whose library is in the folder `library`.
pub fn configuration(command: &[&str], library: &str) -> String {
    let configuration = json!({
        "id": "lopper",
        "name": "lopper",
        "description": "A constraint solver whose search can be drawn",
        "version": env!("CARGO_PKG_VERSION"),
        "executable": command,
        "mznlib": library,
        "tags": ["cp", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t", "-v"],
        "supportsMzn": false,
        "supportsFzn": true,
        "needsSolns2Out": true,
    });
    format!("{configuration:#}\n")
}
