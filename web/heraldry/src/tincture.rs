//! The metals and colours of heraldry. They are the same in the light and dark schemes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tincture {
    pub name: &'static str,
    pub paint: &'static str,
}

const fn tincture(name: &'static str, paint: &'static str) -> Tincture {
    Tincture { name, paint }
}

pub(crate) const METALS: &[Tincture] = &[tincture("or", "#e3bb52"), tincture("argent", "#f8f4e8")];

pub(crate) const COLOURS: &[Tincture] = &[
    tincture("azure", "#24579a"),
    tincture("gules", "#a32c2c"),
    tincture("vert", "#35694a"),
    tincture("sable", "#26231f"),
    tincture("purpure", "#673f73"),
    tincture("tenné", "#c05a14"),
];
