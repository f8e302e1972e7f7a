//! A crate's modules form layers: none uses one that uses it, however indirectly.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// For each top-level module, the others that it names.
type Uses = BTreeMap<String, BTreeSet<String>>;

/// The first name of each path from the crate's root, as in `crate::a::B` or `crate::{a::B, c}`.
fn first_names(code: &str) -> Vec<String> {
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let code = Vec::from_iter(lines).join("\n");
    let name = |path: &str| {
        String::from_iter(
            path.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_'),
        )
    };
    let mut names = Vec::new();
    for (start, _) in code.match_indices("crate::") {
        let (path, mut depth) = (&code[start + "crate::".len()..], 0);
        names.push(name(path));
        for (place, symbol) in path.char_indices() {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            match (depth, symbol) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(name(&path[place + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn names_under(path: &Path) -> Vec<String> {
    if !path.is_dir() {
        return first_names(&fs::read_to_string(path).unwrap());
    }
    let paths = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
    let is_code = |path: &Path| path.is_dir() || path.extension().is_some_and(|it| it == "rs");
    paths.filter(|path| is_code(path)).flat_map(|path| names_under(&path)).collect()
}

/// The modules that lie on a cycle or above one: those left once the layers are peeled from below.
fn tangled(mut uses: Uses) -> Uses {
    loop {
        let is_lowest = |used: &BTreeSet<String>| used.iter().all(|it| !uses.contains_key(it));
        match uses.iter().find(|(_, used)| is_lowest(used)) {
            Some((lowest, _)) => uses.remove(&lowest.clone()),
            None => return uses,
        };
    }
}

#[test]
fn no_module_uses_one_that_uses_it() {
    let mut uses = Uses::new();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_string_lossy().into_owned();
        let others = names_under(&path).into_iter().filter(|name| *name != module);
        uses.entry(module.clone()).or_default().extend(others);
    }
    assert!(uses.values().any(|used| used.len() > 2));
    for (module, name) in uses.iter().flat_map(|(it, used)| used.iter().map(move |name| (it, name)))
    {
        // A re-export would hide the module that it comes from.
        assert!(uses.contains_key(name), "{module} should name the module of crate::{name}");
    }
    assert_eq!(tangled(uses), Uses::new());
}

#[test]
fn a_cycle_is_seen_through_braces_and_not_in_comments() {
    let tangle = |c: &str| {
        let modules =
            [("a", "use crate::{d::{X, a}, b::Y};"), ("b", "crate::c::f()"), ("c", c), ("d", "")];
        let uses =
            modules.map(|(name, code)| (name.into(), first_names(code).into_iter().collect()));
        Vec::from_iter(tangled(uses.into()).into_keys())
    };
    assert_eq!(tangle("use crate::a::Z;"), ["a", "b", "c"]);
    assert!(tangle("/// See [`crate::a::Z`].").is_empty());
}
