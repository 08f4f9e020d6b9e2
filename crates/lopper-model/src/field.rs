//! One argument of a problem. It becomes a flag, a part of the page's form and a key of a share link.

/// One argument of a problem. Build it with [`flag`](Self::flag), [`positional`](Self::positional) or
/// [`in_form`](Self::in_form), and then the methods that change it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its key in an [`Input`](crate::input::Input).
    pub key: &'static str,
    /// Its name on the command line, which is its key unless [`named`](Self::named) says otherwise.
    pub name: &'static str,
    /// Other spellings of that name.
    pub aliases: &'static [&'static str],
    /// What it holds.
    pub kind: Kind,
    /// Where it stands on the command line.
    pub place: Place,
    /// What the help calls its value, such as `FILE`.
    pub value_name: &'static str,
    /// Its help, in full sentences.
    pub help: &'static str,
    /// Its label in the page's form. Without one it is not in the form.
    pub label: &'static str,
    /// Whether it must be given.
    pub need: Need,
    /// The value that the command line gives it if the user does not.
    pub default: Option<&'static str>,
    /// The names of the fields that must be given with it.
    pub requires: &'static [&'static str],
    /// The names of the fields that cannot be given with it.
    pub conflicts: &'static [&'static str],
    /// If it may be given several times: what stands between the values in its text.
    pub separator: Option<&'static str>,
    /// For a file: extensions that send its text to another key.
    pub other_keys: &'static [(&'static str, &'static str)],
    /// Whether only the solver takes it, and not the commands that show a search.
    pub is_for_solving: bool,
    /// Whether the form folds it away until it is used.
    pub is_rare: bool,
    /// Whether it only says how to read a file that could be read in two ways.
    pub is_about_reading: bool,
    /// Whether it says how to search, so that two runs side by side in the page can differ in it.
    pub is_per_run: bool,
    /// Whether it is written by hand like a program, so that the page gives it an editor.
    pub is_code: bool,
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A number.
    Number,
    /// A list of numbers, which may be pasted with its commas and signs.
    Numbers,
    /// A short text.
    Line,
    /// A text that is taken as it stands, even if it begins with a hyphen.
    Verbatim,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// `yes` if it is given.
    Switch,
    /// The text of a file. The page has a box for it.
    File,
    /// The text of a file that draws a square board, where `.` is free, `*` is blocked and a letter is
    /// the problem's [`Piece`](crate::Piece). The page has squares to click.
    Board,
    /// The text of a file that is searched, so that results give places in the file's own bytes.
    SearchedFile,
    /// The name of a file whose lines are each searched. See [`Batch::Lines`](crate::batch::Batch::Lines).
    Lines,
}

/// Where a field stands on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// After `--` and its name.
    Flag,
    /// By itself, in the order of the fields.
    Positional,
    /// Nowhere: only the page's form has it.
    Form,
}

/// Whether a field must be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It may be left out.
    Optional,
    /// It must be given, unless a field with one of these names is.
    Unless(&'static [&'static str]),
}

impl Field {
    /// An optional flag.
    pub const fn flag(key: &'static str, kind: Kind, value_name: &'static str) -> Self {
        Self {
            key,
            name: key,
            aliases: &[],
            kind,
            place: Place::Flag,
            value_name,
            help: "",
            label: "",
            need: Need::Optional,
            default: None,
            requires: &[],
            conflicts: &[],
            separator: None,
            other_keys: &[],
            is_for_solving: false,
            is_rare: false,
            is_about_reading: false,
            is_per_run: false,
            is_code: false,
        }
    }

    /// A flag that has no value.
    pub const fn switch(key: &'static str) -> Self {
        Self::flag(key, Kind::Switch, "")
    }

    /// An argument that must be given, and has no flag.
    pub const fn positional(key: &'static str, kind: Kind, value_name: &'static str) -> Self {
        Self { place: Place::Positional, ..Self::flag(key, kind, value_name).required() }
    }

    /// A field that only the page's form has.
    pub const fn in_form(key: &'static str, kind: Kind, label: &'static str) -> Self {
        Self { place: Place::Form, label, ..Self::flag(key, kind, "") }
    }

    /// Sets its help.
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Puts it in the page's form.
    pub const fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Puts it in the folded part of the page's form.
    pub const fn rare(self, label: &'static str) -> Self {
        Self { label, is_rare: true, ..self }
    }

    /// Like [`rare`](Self::rare), for a field that says how to read a file.
    pub const fn reading(self, label: &'static str) -> Self {
        Self { is_about_reading: true, ..self.rare(label) }
    }

    /// Puts it in the page's form among the settings of a run, such as the order.
    pub const fn per_run(self, label: &'static str) -> Self {
        Self { label, is_per_run: true, ..self }
    }

    /// Puts it in the page's form as an editor, which is wide and numbers its lines.
    pub const fn code(self, label: &'static str) -> Self {
        Self { label, is_code: true, ..self }
    }

    /// Gives it a name on the command line that is not its key.
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Sets other spellings of its name.
    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// It must be given.
    pub const fn required(self) -> Self {
        self.unless(&[])
    }

    /// It must be given, unless one of these is.
    pub const fn unless(self, names: &'static [&'static str]) -> Self {
        Self { need: Need::Unless(names), ..self }
    }

    /// It may be left out.
    pub const fn optional(self) -> Self {
        Self { need: Need::Optional, ..self }
    }

    /// Sets the value that it has if it is left out.
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    /// It can be given only with these.
    pub const fn requires(self, requires: &'static [&'static str]) -> Self {
        Self { requires, ..self }
    }

    /// It cannot be given with these.
    pub const fn conflicts(self, conflicts: &'static [&'static str]) -> Self {
        Self { conflicts, ..self }
    }

    /// It may be given several times, and its text has this between the values.
    pub const fn repeated(self, separator: &'static str) -> Self {
        Self { separator: Some(separator), ..self }
    }

    /// A file with one of these extensions goes to the key beside it.
    pub const fn by_extension(self, other_keys: &'static [(&'static str, &'static str)]) -> Self {
        Self { other_keys, ..self }
    }

    /// Only the solver takes it.
    pub const fn for_solving(self) -> Self {
        Self { is_for_solving: true, ..self }
    }
}
