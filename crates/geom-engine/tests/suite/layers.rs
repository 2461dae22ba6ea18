//! The modules of each library crate depend one way, and import by name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const CRATES: [&str; 9] = ["core", "exact", "sat", "gjk", "bvh", "convex", "shapes", "scene", "mesh"];

/// A module, or an item in one, from the root of its crate.
type ModulePath = Vec<String>;
/// The code of each module that has a file, without comments or tests.
type Sources = BTreeMap<ModulePath, String>;

fn read_modules(folder: &Path, module: &[String], sources: &mut Sources) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let child = [module, &[name.to_owned()]].concat();
        if name == "tests" {
            continue;
        }
        if path.is_dir() {
            read_modules(&path, &child, sources);
        } else {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.insert(
                if ["lib", "mod"].contains(&name) { module.to_vec() } else { child },
                code.join("\n"),
            );
        }
    }
}

/// The paths in the statements that start with `keyword`, one for each name in braces.
fn imports<'a>(code: &'a str, keyword: &str) -> Vec<Vec<&'a str>> {
    let starts_line = |at: usize| code[..at].rsplit('\n').next().unwrap().trim().is_empty();
    let mut paths = Vec::new();
    for (at, _) in code.match_indices(keyword).filter(|(at, _)| starts_line(*at)) {
        let statement = code[at + keyword.len()..].split(';').next().unwrap();
        let (stem, names) = statement.split_once('{').unwrap_or(("", statement));
        for name in names.split([',', '}']).map(str::trim).filter(|name| !name.is_empty()) {
            paths.push(stem.split("::").chain(name.split("::")).filter(|step| !step.is_empty()).collect());
        }
    }
    paths
}

/// The module whose file defines what `path` names, as seen from `module`. `None` for another crate's item.
fn definition(sources: &Sources, module: &[String], path: &[&str]) -> Option<ModulePath> {
    let child = |parent: &[String], name: &str| [parent, &[name.to_owned()]].concat();
    let (mut found, rest) = match path[0] {
        "crate" => (Vec::new(), &path[1..]),
        "super" => (module[..module.len().saturating_sub(1)].to_vec(), &path[1..]),
        first if sources.contains_key(&child(module, first)) => (module.to_vec(), path),
        _ => return None,
    };
    for step in rest {
        if !sources.contains_key(&child(&found, step)) {
            let exports = ["pub use ", "pub(crate) use "]
                .into_iter()
                .flat_map(|keyword| imports(&sources[&found], keyword));
            let mut origins = exports.filter(|export| export.last() == Some(step));
            return origins.next().and_then(|export| definition(sources, &found, &export)).or(Some(found));
        }
        found = child(&found, step);
    }
    Some(found)
}

/// Each use, as an edge between the two siblings that hold its ends. A parent's own code is one of them.
fn edges(sources: &Sources) -> BTreeSet<[ModulePath; 2]> {
    let mut edges = BTreeSet::new();
    for (user, code) in sources {
        let used = imports(code, "use ").into_iter().filter_map(|path| definition(sources, user, &path));
        for target in used.filter(|target| target != user) {
            let shared = user.iter().zip(&target).take_while(|(a, b)| a == b).count();
            edges.insert([user, &target].map(|end| {
                let sibling = end.get(shared).map_or("self", String::as_str);
                [&end[..shared], &[sibling.to_owned()]].concat()
            }));
        }
    }
    edges
}

/// The edges that are left once everything that leads to no cycle has been taken away.
fn tangle(mut edges: BTreeSet<[ModulePath; 2]>) -> BTreeSet<[ModulePath; 2]> {
    loop {
        let users: BTreeSet<ModulePath> = edges.iter().map(|[user, _]| user.clone()).collect();
        let before = edges.len();
        edges.retain(|[_, target]| users.contains(target));
        if edges.len() == before {
            return edges;
        }
    }
}

fn sources_of(name: &str) -> Sources {
    let mut sources = Sources::new();
    read_modules(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../geom-{name}/src")),
        &[],
        &mut sources,
    );
    sources
}

#[test]
fn no_modules_form_a_cycle() {
    let mut uses = 0;
    for name in CRATES {
        let edges = edges(&sources_of(name));
        uses += edges.len();
        assert_eq!(tangle(edges), BTreeSet::new(), "in geom-{name}");
    }
    assert!(uses > 200, "only {uses} uses were found");
}

#[test]
fn a_cycle_through_a_re_export_is_found() {
    let modules =
        [("", "pub use a::A;"), ("a", "use crate::b::c::{C, D};"), ("b", ""), ("b c", "use crate::A;")];
    let sources =
        modules.map(|(path, code)| (path.split_whitespace().map(str::to_owned).collect(), code.to_owned()));
    assert_eq!(tangle(edges(&sources.into())).len(), 2);
}

#[test]
fn nothing_is_imported_by_a_glob() {
    for name in CRATES {
        for (module, code) in sources_of(name) {
            let globs: Vec<_> =
                imports(&code, "use ").into_iter().filter(|path| path.contains(&"*")).collect();
            assert!(globs.is_empty(), "{globs:?} in {module:?} of geom-{name}");
        }
    }
}
