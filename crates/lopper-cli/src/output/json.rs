//! Writes JSON a part at a time. Serde writes each part, and this file keeps track of the brackets
//! around them, so that the text can be ended at any point.

use serde::Serialize;

/// The objects and lists that are open at some point of a text.
#[derive(Clone, Copy)]
pub struct Nesting {
    depth: u8,
    /// A bit for each level, which is 1 for a list. The innermost is the lowest.
    lists: u8,
    needs_comma: bool,
}

impl Nesting {
    pub const NONE: Self = Self { depth: 0, lists: 0, needs_comma: false };

    pub fn is_open(self) -> bool {
        self.depth > 0
    }
}

/// Adds to a JSON text.
pub struct Json<'a> {
    pub(super) text: &'a mut Vec<u8>,
    pub(super) nesting: &'a mut Nesting,
}

impl Json<'_> {
    fn separate(&mut self) {
        if std::mem::replace(&mut self.nesting.needs_comma, true) {
            self.text.push(b',');
        }
    }

    fn serialize(&mut self, value: &(impl Serialize + ?Sized)) {
        serde_json::to_writer(&mut *self.text, value).expect("every key is a string");
    }

    fn open(mut self, is_list: bool) -> Self {
        self.separate();
        self.text.push(if is_list { b'[' } else { b'{' });
        let Nesting { depth, lists, .. } = *self.nesting;
        *self.nesting =
            Nesting { depth: depth + 1, lists: lists << 1 | u8::from(is_list), needs_comma: false };
        self
    }

    pub fn open_object(self) -> Self {
        self.open(false)
    }

    pub fn open_list(self) -> Self {
        self.open(true)
    }

    /// Closes the innermost object or list.
    pub fn close(self) -> Self {
        let Nesting { depth, lists, .. } = *self.nesting;
        self.text.push(if lists & 1 == 1 { b']' } else { b'}' });
        *self.nesting = Nesting { depth: depth - 1, lists: lists >> 1, needs_comma: true };
        self
    }

    /// Leaves just the outermost object open. If there is none yet, it opens one.
    pub fn outermost(mut self) -> Self {
        while self.nesting.depth > 1 {
            self = self.close();
        }
        if self.nesting.is_open() { self } else { self.open_object() }
    }

    /// Begins a member. Its value comes next.
    pub fn key(self, key: &str) -> Self {
        let json = self.value(key);
        json.text.push(b':');
        json.nesting.needs_comma = false;
        json
    }

    pub fn value(mut self, value: &(impl Serialize + ?Sized)) -> Self {
        self.separate();
        self.serialize(value);
        self
    }

    /// Adds the members of a struct to the open object, or the items of a list to the open list.
    pub fn extend(mut self, whole: &impl Serialize) -> Self {
        let start = self.text.len();
        self.serialize(whole);
        self.unwrap_from(start)
    }

    /// Like [`value`](Self::value), for one that has already been written as JSON.
    pub fn written_value(mut self, value: &[u8]) -> Self {
        self.separate();
        self.text.extend_from_slice(value);
        self
    }

    /// Like [`extend`](Self::extend), for an object that has already been written as JSON.
    pub fn extend_written(self, object: &[u8]) -> Self {
        let start = self.text.len();
        self.text.extend_from_slice(object);
        self.unwrap_from(start)
    }

    /// Takes the brackets off the value that begins at `start` and ends the text.
    fn unwrap_from(self, start: usize) -> Self {
        self.text.pop();
        let is_empty = self.text.len() == start + 1;
        if !is_empty && std::mem::replace(&mut self.nesting.needs_comma, true) {
            self.text[start] = b',';
        } else {
            self.text.remove(start);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn a_text_can_be_ended_after_any_part() {
        type Part = fn(Json) -> Json;
        let parts: [(Part, &str); 7] = [
            (|json| json, "{}"),
            (|json| json.open_object().extend(&BTreeMap::<u8, u8>::new()), "{}"),
            (|json| json.extend(&BTreeMap::from([("a", 1)])), r#"{"a":1}"#),
            (|json| json.key("\"").open_list().extend(&[1, 2]), r#"{"a":1,"\"":[1,2]}"#),
            (|json| json.extend(&[0; 0]).written_value(b"3"), r#"{"a":1,"\"":[1,2,3]}"#),
            (
                |json| json.open_object().key("b").open_list().value("c"),
                r#"{"a":1,"\"":[1,2,3,{"b":["c"]}]}"#,
            ),
            (
                |json| json.close().extend_written(br#"{"d":4}"#),
                r#"{"a":1,"\"":[1,2,3,{"b":["c"],"d":4}]}"#,
            ),
        ];
        let (mut text, mut nesting) = (Vec::new(), Nesting::NONE);
        for (part, whole) in parts {
            part(Json { text: &mut text, nesting: &mut nesting });
            let (mut text, mut nesting) = (text.clone(), nesting);
            Json { text: &mut text, nesting: &mut nesting }.outermost().close();
            assert_eq!(String::from_utf8(text).unwrap(), whole);
        }
    }
}
