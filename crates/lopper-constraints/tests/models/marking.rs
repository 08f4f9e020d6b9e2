//! A learner's solution, as the choices that it stands for.

use crate::*;
use lopper_model::answer::Written;

fn read(text: &str) -> Result<String, String> {
    let model = model("c in {red, green}\nq[1..2] in -3..3\nn in 1..9", "none");
    let entries =
        model.entries(&Written { text, base: 1, by_number: false, glossary: &Default::default() });
    let values = entries.map_err(|it| it.to_string())?.into_iter().map(|it| it.value);
    Ok(values.collect::<Result<Vec<_>, _>>()?.join(" "))
}

#[test]
fn a_solution_reads_the_same_however_it_is_written() {
    for text in [
        "c = green, q = [-1, 2], n = 7",
        "{\"n\": 7, \"c\": \"green\", \"q\": [-1, 2]}",
        "{'c': 'green', 'q': [-1, 2], 'n': 7}",
        "My answer\r\nN: 7\r\nq[2] = 2; q[1] = −1\r\nC = Green # sure\r\n",
        "Solution: (green, -1, 2, 7)",
        "variable,value\nc,green\nq[1],-1\nq[2],2\nn,7",
    ] {
        assert_eq!(read(text).as_deref(), Ok("green -1 2 7"), "{text}");
    }
}

#[test]
fn a_value_that_is_missing_or_extra_is_named() {
    for (text, expected) in [
        ("c = green, n = 7", "q[1] has no value"),
        ("c = blue, q = [1, 2], n = 7", "c cannot be \"blue\""),
        ("c = red, q = [1, 2, 3]", "\"3\" is one value too many"),
        ("n = 1\nn = 2", "line 2: \"2\" is a second value for n"),
        ("c = red, q = [1.5, 2], n = 7", "q[1] cannot be \"1.5\""),
        ("n = 1, m = 2", "\"m\" is not a variable"),
    ] {
        assert!(read(text).unwrap_err().contains(expected), "{text}: {:?}", read(text));
    }
}
