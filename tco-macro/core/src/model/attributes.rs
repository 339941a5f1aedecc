//! What the other attributes on a function are.

use crate::syntax::last_ident;
use syn::Attribute;

/// Whether an attribute may be a macro that rewrites the function.
pub(crate) fn may_be_macro(attr: &Attribute) -> bool {
    const BUILT_IN: [&str; 21] = [
        "doc",
        "inline",
        "cold",
        "must_use",
        "deprecated",
        "track_caller",
        "target_feature",
        "no_mangle",
        "export_name",
        "link_section",
        "unsafe",
        "instruction_set",
        "automatically_derived",
        "macro_use",
        "no_implicit_prelude",
        "path",
        "cfg",
        "cfg_attr",
        "rustfmt",
        "clippy",
        "diagnostic",
    ];
    let root = attr.path().segments[0].ident.to_string();
    matches!(attr.style, syn::AttrStyle::Outer)
        && !BUILT_IN.contains(&root.as_str())
        && !is_lint(attr)
}

pub(crate) fn is_lint(attr: &Attribute) -> bool {
    ["allow", "expect", "warn", "deny", "forbid"].iter().any(|level| attr.path().is_ident(level))
}

pub(crate) fn is_tailrec(attr: &Attribute) -> bool {
    last_ident(attr.path()) == "tailrec"
}
