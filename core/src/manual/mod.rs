//! The manual, from the files of the repository's `docs` folder. Start with the [`guide`].

/// A page from its file. A label's first definition counts, so these replace the file's own.
/// The picture is not among the API docs' files.
macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {$(
        #[doc = include_str!("links.md")]
        #[doc = include_str!($file)]
        #[doc = "<style>img[src='knapsack.svg'] { display: none }</style>"]
        pub mod $name {}
    )*};
}

pages! {
    guide: "guide.md",
    recipes: "recipes.md",
    solutions: "solutions.md",
    adopting: "adopting.md",
    reference: "reference.md",
    errors: "errors.md",
    bottom_up: "bottom-up.md",
    cycles: "cycles.md",
    inner_loops: "inner-loops.md",
}
