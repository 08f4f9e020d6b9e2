//! Each problem's declaration is whole, and is true of its models.

use crate::oracle::distinct;
use crate::*;
use lopper_catalog::{PROBLEMS, Settings};
use lopper_model::{Need, Place};
use lopper_view::Numbering;

#[test]
fn no_name_is_used_twice() {
    let problems =
        Vec::from_iter(PROBLEMS.iter().flat_map(|it| it.aliases.iter().chain([&it.name])));
    assert!(distinct(&problems), "{problems:?}");
    let reserved = [&Settings::KEYS[..], &["problem", "without"]].concat();
    for spec in PROBLEMS {
        let names = spec.fields.iter().flat_map(|it| it.aliases.iter().chain([&it.name]));
        let heuristics = spec.heuristics.switches().iter().map(|it| it.name);
        for names in [
            Vec::from_iter(names.chain(&reserved).copied()),
            // Two flags may fill one key, but two parts of the page's form may not.
            spec.fields.iter().filter(|it| !it.label.is_empty()).map(|it| it.key).collect(),
            heuristics.chain(["all", "none"]).collect(),
            spec.spaces.iter().map(|it| it.name).collect(),
            spec.tests.iter().map(|it| it.name).collect(),
        ] {
            assert!(distinct(&names), "{}: {names:?}", spec.name);
        }
        assert!(spec.fields.iter().all(|it| !reserved.contains(&it.key)), "{}", spec.name);
    }
}

#[test]
fn every_part_of_a_problem_is_explained() {
    for spec in PROBLEMS {
        assert!(!spec.summary.is_empty() && !spec.examples.is_empty(), "{}", spec.name);
        let fields = spec
            .fields
            .iter()
            .map(|it| (it.name, if it.place == Place::Form { it.label } else { it.help }));
        let switches =
            spec.heuristics.switches().iter().chain(spec.tests).map(|it| (it.name, it.about));
        for (name, help) in
            fields.chain(switches).chain(spec.spaces.iter().map(|it| (it.name, it.about)))
        {
            assert!(!help.is_empty(), "{}: {name}", spec.name);
        }
    }
}

#[test]
fn fields_and_examples_mention_only_fields_that_exist() {
    for spec in PROBLEMS {
        for field in spec.fields {
            let instead = if let Need::Unless(names) = field.need { names } else { &[] };
            for name in [field.requires, field.conflicts, instead].concat() {
                assert!(spec.fields.iter().any(|it| it.name == name), "{}: {name}", spec.name);
            }
        }
        for (key, _) in spec.examples.concat() {
            assert!(spec.fields.iter().any(|it| it.key == key), "{}: {key}", spec.name);
        }
    }
}

#[test]
fn the_models_have_the_abilities_that_are_declared() {
    for case in examples() {
        let spec = case.problem.spec;
        assert_eq!(case.warnings, [""; 0]);
        for style in case.styles() {
            let abilities = case.styled(style).abilities();
            assert_eq!(abilities.only_backtracks, spec.only_backtracks, "{style:?}");
            if style.heuristics.is_empty() {
                assert_eq!(abilities.key_bytes.is_some(), spec.has_keys, "{style:?}");
            }
        }
    }
}

#[test]
fn each_format_that_is_declared_has_a_file_of_its_own() {
    for case in examples().filter(|case| !case.problem.spec.formats.is_empty()) {
        let formats = case.problem.spec.formats.iter().chain(&["svg"]);
        let formats = formats.filter(|it| case.problem.instance.can_export(it).is_ok());
        let files = Vec::from_iter(formats.map(|format| case.export(format).expect(format).bytes));
        assert!(distinct(&files));
    }
}

#[test]
fn settings_come_back_from_a_link_as_they_went_in() {
    let random = &mut Rng::with_seed(1);
    // A link spells out what was left to a default.
    let settled = |settings: Settings| {
        let Style { space, test, heuristics } = settings.shown_style();
        let numbering = Some(settings.options().numbering);
        (space, test, heuristics.to_string(), Settings { style: None, numbering, ..settings })
    };
    for case in examples() {
        for style in case.styles().repeat(10) {
            let settings = Settings {
                style: Some(style),
                order: *random.choice(case.orders()).unwrap(),
                all: random.bool(),
                prune: random.bool(),
                memoize: false,
                numbering: random
                    .choice([None, Some(Numbering::Full), Some(Numbering::Generated)])
                    .unwrap(),
                base: random.usize(..2),
                node_limit: random.bool().then(|| random.u64(..1000)),
            };
            let settings =
                Settings { memoize: random.bool(), ..settings }.checked().unwrap_or(settings);
            let link = settings.added_to(case.input.clone());
            assert_eq!(link.without(&Settings::KEYS), case.input);
            assert_eq!(
                settled(Settings::read(case.problem.spec, &link).unwrap()),
                settled(settings)
            );
        }
    }
}
