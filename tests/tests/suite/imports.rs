//! Among the children of any one module, imports form no circle.
//!
//! A child may use what its parent defines. What a parent only passes on counts as its source's.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};

type Module = Vec<String>;

#[derive(Default)]
struct Crate {
    /// The paths that each module mentions, as it spells them.
    mentions: BTreeMap<Module, Vec<Vec<String>>>,
    /// What each name that a module imports stands for.
    imports: BTreeMap<(Module, String), Vec<String>>,
    here: Module,
    own_name: String,
}

impl Crate {
    fn read(&mut self, module: Module, source: &dyn Fn(&Module) -> String) {
        let file = syn::parse_file(&source(&module)).unwrap();
        self.mentions.insert(module.clone(), Vec::new());
        self.here.clone_from(&module);
        self.visit_file(&file);
        for item in file.items {
            if let syn::Item::Mod(syn::ItemMod { ident, content: None, .. }) = item {
                self.read([&module[..], &[ident.to_string()]].concat(), source);
            }
        }
    }

    fn import(&mut self, mut path: Vec<String>, tree: &syn::UseTree) {
        let (last, name) = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(path.clone(), tree));
            }
            syn::UseTree::Name(name) => (name.ident.to_string(), name.ident.to_string()),
            syn::UseTree::Rename(name) => (name.ident.to_string(), name.rename.to_string()),
            syn::UseTree::Glob(_) => ("self".into(), "*".into()),
        };
        path.push(last);
        self.imports.insert((self.here.clone(), name), path.clone());
        self.mentions.get_mut(&self.here).unwrap().push(path);
    }

    /// The module that defines what `path` names in `module`.
    fn resolve(&self, module: &Module, path: &[String]) -> Module {
        let mut at = module.clone();
        for step in path {
            let child = [&at[..], std::slice::from_ref(step)].concat();
            match &**step {
                "crate" => at.clear(),
                name if name == self.own_name => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.mentions.contains_key(&child) => at = child,
                _ => {
                    let import = self.imports.get(&(at.clone(), step.clone()));
                    let import = import.filter(|source| source[0] != *step);
                    return import.map_or(at.clone(), |source| self.resolve(&at, source));
                }
            }
        }
        at
    }

    /// Each import from one sibling to another that leads back to the first.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (from, paths) in &self.mentions {
            for to in paths.iter().map(|path| self.resolve(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    edges.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        let leads_back = |(from, to): &&(String, String)| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![to]);
            while let Some(module) = open.pop() {
                let next = edges.iter().filter(|edge| edge.0 == *module).map(|edge| &edge.1);
                open.extend(next.filter(|next| seen.insert(*next)));
            }
            seen.contains(from)
        };
        edges.iter().filter(leads_back).map(|(from, to)| format!("{from} uses {to}")).collect()
    }
}

impl Visit<'_> for Crate {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let steps = path.segments.iter().map(|step| step.ident.to_string()).collect();
        self.mentions.get_mut(&self.here).unwrap().push(steps);
        visit::visit_path(self, path);
    }

    /// `extern crate self as name` makes `name` a way to write `crate`.
    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if let (true, Some((_, name))) = (item.ident == "self", &item.rename) {
            self.own_name = name.to_string();
        }
    }

    /// The input of most macros is items or expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        if let Ok(items) = call.parse_body() {
            self.visit_file(&items);
        } else if let Ok(list) =
            call.parse_body_with(Punctuated::<_, syn::Token![,]>::parse_terminated)
        {
            list.iter().for_each(|expression| self.visit_expr(expression));
        }
    }

    /// A module within a file is its tests.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn circles(source: &dyn Fn(&Module) -> String) -> Vec<String> {
    let mut whole = Crate::default();
    whole.read(Module::new(), source);
    whole.circles()
}

#[test]
fn no_crate_has_a_circle() {
    for folder in ["build-support", "prd-tables", "prd-tables-macros", "xtask"] {
        let source = |module: &Module| {
            let path = Path::new("..").join(folder).join("src").join(module.join("/"));
            let files = [path.join("lib.rs"), path.join("mod.rs"), path.with_extension("rs")];
            files.iter().find_map(|file| std::fs::read_to_string(file).ok()).unwrap()
        };
        assert_eq!(circles(&source), [""; 0], "in {folder}");
    }
}

#[test]
fn a_circle_is_found_through_a_parent_and_in_an_expression() {
    let source = |module: &Module| match &*module.join("::") {
        "" => "mod a; mod b; mod c; pub use b::Thing as Other;".to_owned(),
        "a" => "use crate::{Other, c};".to_owned(),
        "b" => "mod inner;".to_owned(),
        "b::inner" => "fn f() { super::super::a::g() }".to_owned(),
        _ => String::new(),
    };
    assert_eq!(circles(&source), ["a uses b", "b uses a"]);
}

#[test]
fn a_circle_is_found_through_the_crates_own_name_and_in_macros() {
    let source = |module: &Module| match &*module.join("::") {
        "" => "extern crate self as game; mod a; mod b;".to_owned(),
        "a" => "items! { const A: u8 = game::b::B; }".to_owned(),
        _ => "fn f() { assert!(crate::a::A > 0); }".to_owned(),
    };
    assert_eq!(circles(&source), ["a uses b", "b uses a"]);
}
