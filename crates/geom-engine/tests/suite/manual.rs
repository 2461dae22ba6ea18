//! The manual's links work both in the repository and in the rustdoc.

use std::fs::read_to_string;
use std::path::Path;

/// The label and the target of each definition of a link.
fn definitions(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().filter_map(|line| line.strip_prefix('[')?.split_once("]: "))
}

#[test]
fn every_page_and_link_is_in_the_rustdoc() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let modules = include_str!("../../src/manual/mod.rs");
    let for_rustdoc: Vec<_> = definitions(include_str!("../../src/manual/links.md")).collect();
    let mut links = 0;
    for path in docs.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let page = read_to_string(&path).unwrap();
        assert!(modules.contains(&format!("\"{name}\"")), "{name} has no module");
        assert!(
            page.split("](").skip(1).all(|link| link.starts_with("https:")),
            "{name} has a link with no label"
        );
        for (label, target) in definitions(&page) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let text = read_to_string(docs.join(file)).expect(target).to_lowercase();
            // An anchor leaves out the commas of its heading.
            let text = text.replace(',', "").replace(' ', "-");
            assert!(heading.is_empty() || text.contains(&format!("#-{heading}")), "{target} in {name}");
            assert!(for_rustdoc.iter().any(|(own, _)| *own == label), "links.md lacks {label}");
            links += 1;
        }
    }
    assert!(links > 20, "only {links} links were found");
}
