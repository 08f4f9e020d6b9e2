//! No modules import each other in a circle.
//!
//! Each path is followed through re-exports to the module that defines it. A module and its
//! children count as one unit, so circles are sought among siblings. Test-only code is exempt.
//!
//! To check one crate, run `CRATE=lopper-count cargo test --test imports`.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};

/// The segments of a path. A module is known by its path from the crate's root.
type Names = Vec<String>;

/// What the modules of one crate import and mention.
#[derive(Default)]
struct Crate {
    /// The folder that holds the files of the root's child modules.
    folder: PathBuf,
    /// The module that is being read.
    current: Names,
    modules: BTreeSet<Names>,
    /// For a module and a name that it imports, the path as it is written there.
    imports: BTreeMap<(Names, String), Names>,
    /// Every path that is written, with the module that it is written in.
    mentions: BTreeSet<(Names, Names)>,
}

fn is_test_only(item: &impl ToTokens) -> bool {
    let attributes = |input: ParseStream| {
        let attributes = input.call(syn::Attribute::parse_outer)?;
        input.parse::<TokenStream>().map(|_| attributes)
    };
    attributes.parse2(item.to_token_stream()).unwrap().iter().any(|attribute| {
        let text = attribute.meta.to_token_stream().to_string().replace(' ', "");
        text == "cfg(test)" || text.starts_with("cfg(all(test,")
    })
}

impl Visit<'_> for Crate {
    fn visit_item(&mut self, item: &syn::Item) {
        if !is_test_only(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        if !is_test_only(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.current.push(module.ident.to_string());
        self.modules.insert(self.current.clone());
        if module.content.is_some() {
            visit::visit_item_mod(self, module);
        } else {
            let stem = self.folder.join(self.current.join("/"));
            let file = Some(stem.with_extension("rs")).filter(|file| file.exists());
            self.read(&file.unwrap_or(stem.join("mod.rs")));
        }
        self.current.pop();
    }

    /// The list of problems is a macro that declares a module for each name in it.
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        if !item.mac.path.is_ident("problems") {
            return visit::visit_item_macro(self, item);
        }
        for token in item.mac.tokens.clone() {
            if let TokenTree::Ident(name) = token {
                self.visit_item_mod(&syn::parse_quote!(mod #name;));
            }
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// `pub(in crate::a)` names a module, but does not depend on it.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// The arguments of a macro are not parsed, so paths are picked out of their tokens.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut colons) = (Names::new(), 0);
        for token in tokens.clone() {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                TokenTree::Ident(name) => {
                    self.mention(std::mem::replace(&mut path, vec![name.to_string()]));
                }
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                _ => self.mention(std::mem::take(&mut path)),
            }
            colons = 0;
        }
        self.mention(path);
    }
}

impl Crate {
    fn read(&mut self, file: &Path) {
        let parsed = fs::read_to_string(file).ok().and_then(|text| syn::parse_file(&text).ok());
        self.visit_file(&parsed.unwrap_or_else(|| panic!("cannot parse {}", file.display())));
    }

    fn mention(&mut self, path: Names) {
        self.mentions.insert((self.current.clone(), path));
    }

    fn import(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let extended = |name: &dyn ToString| [prefix, &[name.to_string()]].concat();
        let (mut path, alias) = match tree {
            syn::UseTree::Path(it) => return self.import(&extended(&it.ident), &it.tree),
            syn::UseTree::Group(it) => {
                return it.items.iter().for_each(|tree| self.import(prefix, tree));
            }
            syn::UseTree::Glob(_) => return self.mention(extended(&"*")),
            syn::UseTree::Name(it) => (extended(&it.ident), None),
            syn::UseTree::Rename(it) => (extended(&it.ident), Some(it.rename.to_string())),
        };
        path.pop_if(|last| last == "self");
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        self.imports.insert((self.current.clone(), name), path.clone());
        self.mention(path);
    }

    /// The last module that a path leads to, and whether the path names that module itself. A name
    /// from another crate leads to the module that imports it.
    fn resolve(&self, from: &[String], path: &[String]) -> (Names, bool) {
        let mut module = from.to_vec();
        for (place, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            // A function may share the name of its module, and `use a::a` must not be followed.
            let import = self.imports.get(&(module.clone(), name.clone()));
            let import = import.filter(|import| import[0] != *name);
            let is_child = self.modules.contains(&child);
            match (name.as_str(), import) {
                ("crate", _) => module.clear(),
                ("super", _) => drop(module.pop()),
                ("self", _) => {}
                (_, Some(import)) if !is_child || place + 1 == path.len() => {
                    match self.resolve(&module, import) {
                        (target, true) => module = target,
                        item => return item,
                    }
                }
                _ if is_child => module = child,
                _ => return (module, false),
            }
        }
        (module, true)
    }

    /// Describes each circle, and each glob import that could hide one.
    fn faults(&self) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        let mut uses: BTreeMap<Names, BTreeMap<Names, String>> = BTreeMap::new();
        for (from, path) in &self.mentions {
            let example = format!("{} uses {}", from.join("::"), path.join("::"));
            if matches!(path.split_last(), Some((last, rest)) if last == "*" && self.resolve(from, rest).1)
            {
                faults.insert(format!("{example}: import the names one by one"));
            }
            let (to, _) = self.resolve(from, path);
            if let Some(fork) = from.iter().zip(&to).position(|(own, other)| own != other) {
                let siblings = uses.entry(from[..=fork].to_vec()).or_default();
                siblings.entry(to[..=fork].to_vec()).or_insert(example);
            }
        }
        // A breadth-first search from each module finds the shortest way back to it.
        for start in uses.keys() {
            let (mut seen, mut queue) = (BTreeSet::new(), VecDeque::from([(start, Vec::new())]));
            while let Some((module, mut steps)) = queue.pop_front() {
                if module == start && !steps.is_empty() {
                    let first = (0..steps.len()).min_by_key(|&step| steps[step]).unwrap();
                    steps.rotate_left(first);
                    faults.insert(steps.join("; "));
                    break;
                }
                let next = uses.get(module).into_iter().flatten().filter(|it| seen.insert(it.0));
                queue.extend(next.map(|(to, why)| (to, [&steps[..], &[why.as_str()]].concat())));
            }
        }
        faults
    }
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let crates = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates")).unwrap();
    let (only, mut roots, mut report) = (std::env::var_os("CRATE"), 0, String::new());
    for entry in crates.map(Result::unwrap) {
        let (name, folder) = (entry.file_name(), entry.path().join("src"));
        for root in ["lib.rs", "main.rs"].map(|root| folder.join(root)) {
            if root.exists() && only.as_ref().is_none_or(|only| *only == name) {
                let mut source = Crate { folder: folder.clone(), ..Crate::default() };
                source.read(&root);
                report
                    .extend(source.faults().iter().map(|it| format!("\n{}: {it}", name.display())));
                roots += 1;
            }
        }
    }
    assert!(roots > 0, "no crate was checked");
    assert!(report.is_empty(), "these modules import each other in a circle:{report}");
}

fn faults(code: &str) -> Vec<String> {
    let mut source = Crate::default();
    source.visit_file(&syn::parse_str(code).unwrap());
    source.faults().into_iter().collect()
}

/// A crate in which `a` uses `b`, and `b` holds this code.
fn with_b(code: &str) -> String {
    format!("pub use a::A as Renamed; mod a {{ use crate::b::B; }} mod b {{ {code} }}")
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for (code, step) in [
        ("use crate::a::{self};", "b uses crate::a"),
        ("use crate::{Other, Renamed};", "b uses crate::Renamed"),
        ("fn f() -> Vec<super::a::A> {}", "b uses super::a::A"),
        ("fn f() { use super::Renamed; }", "b uses super::Renamed"),
        ("fn f() { vec![(1, crate::Renamed::new())] }", "b uses crate::Renamed::new"),
        ("mod inner { use super::super::a::A; }", "b::inner uses super::super::a::A"),
        ("#[cfg(not(test))] use crate::a::A;", "b uses crate::a::A"),
    ] {
        assert_eq!(faults(&with_b(code)), [format!("a uses crate::b::B; {step}")]);
    }
    let nested = "mod p { use z::Z; mod x { use super::y; } mod y { use super::Z; } \
                  mod z { use super::x; } }";
    assert_eq!(faults(nested), ["p::x uses super::y; p::y uses super::Z; p::z uses super::x"]);
    assert_eq!(faults(&with_b("use super::*;")), ["b uses super::*: import the names one by one"]);
}

#[test]
fn parents_tests_and_other_crates_make_no_circle() {
    for code in [
        "use crate::DefinedInTheRoot; use inner::I; mod inner { use super::B; }",
        "#[cfg(test)] mod tests { use super::*; use crate::a::A; }",
        "impl B { #[cfg(all(test, unix))] fn f(_: crate::Renamed) {} }",
        "use anyhow::anyhow; use other::a::*; use Colour::*; fn f(a: A) { anyhow!(a) }",
    ] {
        assert_eq!(faults(&with_b(code)), [""; 0], "{code}");
    }
}

#[test]
fn the_modules_in_the_list_of_problems_are_read() {
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/lopper-problems/src"));
    let mut source = Crate { folder: folder.into(), ..Crate::default() };
    source.read(&folder.join("lib.rs"));
    assert!(source.modules.contains(&vec!["queens".into(), "textbook".into()]));
}
