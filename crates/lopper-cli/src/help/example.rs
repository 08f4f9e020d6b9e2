//! Writes the last of a problem's examples as a command line, with the files that it names.

use lopper_model::{Field, Kind, Place, Spec};

pub struct Example {
    /// The problem's name and its arguments, quoted for a shell.
    words: Vec<String>,
    /// The name and the text of each file.
    files: Vec<(String, &'static str)>,
}

impl Example {
    pub fn of(spec: &Spec) -> Self {
        let mut example = Self { words: vec![spec.name.into()], files: Vec::new() };
        let mut values = spec.examples.last().map_or(Vec::new(), |values| values.to_vec());
        for place in [Place::Positional, Place::Flag] {
            for field in spec.fields.iter().filter(|field| field.place == place) {
                // Two fields may have one key, and then the first takes the value.
                if let Some(index) = values.iter().position(|&(key, _)| key == field.key) {
                    example.add(spec, field, values.remove(index).1);
                }
            }
        }
        example
    }

    fn add(&mut self, spec: &Spec, field: &Field, value: &'static str) {
        if field.place == Place::Flag && (field.kind != Kind::Switch || value == "yes") {
            self.words.push(format!("--{}", field.name));
        }
        let quoted = |word: &str| shlex::try_quote(word).unwrap_or(word.into()).into_owned();
        match field.kind {
            Kind::Switch => {}
            Kind::Numbers => self.words.extend(value.split_whitespace().map(quoted)),
            Kind::Number | Kind::Line | Kind::Verbatim | Kind::Choice(_) => {
                self.words.push(quoted(value));
            }
            Kind::File | Kind::Board | Kind::SearchedFile | Kind::Lines => {
                let stem = if field.place == Place::Flag { field.name } else { spec.name };
                self.words.push(format!("{stem}.txt"));
                self.files.push((format!("{stem}.txt"), value));
            }
        }
    }

    /// A text with this in place of each `{problem}`.
    pub fn fill(&self, text: &str) -> String {
        text.replace("{problem}", &self.words.join(" "))
    }

    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(name, _)| name.as_str())
    }

    /// The command that solves it, and then what each of its files holds.
    pub fn with_its_files(&self) -> String {
        let mut text = self.fill("Example:\n  lopper {problem}");
        for (name, contents) in &self.files {
            text += &format!("\n\nThe file {name} holds:");
            text.extend(contents.lines().flat_map(|line| ["\n  ", line]));
        }
        text
    }
}
