//! Shares the sheets of a workbook out among a problem's fields, by the sheets' names.

use super::ProblemArgs;
use crate::files::Sheet;
use anyhow::{bail, ensure};
use lopper_model::input::TEXT;
use lopper_model::text::{joined, quoted};
use lopper_model::{Field, Kind, Place};

/// Sheets with these names are for people.
const NOTES: [&str; 4] = ["note", "readme", "instruction", "help"];

fn plain(name: &str) -> String {
    name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "").trim_end_matches('s').into()
}

impl<F> ProblemArgs<F> {
    /// A sheet that has the name of a flag is that flag's file, unless the flag is given another. The other
    /// sheets are for the `field` that the workbook was given to, unless they are hidden.
    pub(super) fn share_out(
        &self,
        field: &'static Field,
        sheets: Vec<Sheet>,
    ) -> anyhow::Result<Vec<(&'static Field, Sheet)>> {
        let flags = || {
            self.spec.fields.iter().filter(|it| it.kind == Kind::File && it.place == Place::Flag)
        };
        let is_only = sheets.len() == 1;
        let (mut named, mut others) = (Vec::new(), Vec::new());
        for sheet in sheets.into_iter().filter(|it| is_only || !NOTES.contains(&&*plain(&it.name)))
        {
            match flags().find(|it| plain(it.name) == plain(&sheet.name) && !is_only) {
                Some(flag) => named.push((flag, sheet)),
                None if sheet.is_hidden => {}
                None => others.push((field, sheet)),
            }
        }
        if field.key == TEXT {
            ensure!(
                !others.is_empty(),
                "every sheet has the name of a flag, so none is left for the main file"
            );
            named.retain(|(flag, _)| self.values.iter().all(|it| it.0.name != flag.name));
            return Ok(others.into_iter().chain(named).collect());
        }
        named.retain(|it| it.0.name == field.name);
        match (named.len(), others.len()) {
            (1, _) => Ok(named),
            (0, 1) => Ok(others),
            _ => {
                let names = joined(named.iter().chain(&others).map(|it| quoted(&it.1.name)), ", ");
                bail!(
                    "it is not clear which sheet is meant ({names}); call one of them {}",
                    field.name
                )
            }
        }
    }
}
