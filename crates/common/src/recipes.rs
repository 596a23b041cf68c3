//! How to solve each kind of puzzle. `RECIPES.md` has the index.
//!
#![cfg_attr(any(doc, doctest), doc = include_str!("../recipes/searches.md"))]
#![cfg_attr(any(doc, doctest), doc = include_str!("../recipes/graphs.md"))]
#![cfg_attr(any(doc, doctest), doc = include_str!("../recipes/numbers.md"))]
#![cfg_attr(any(doc, doctest), doc = include_str!("../recipes/text.md"))]
#![cfg_attr(any(doc, doctest), doc = include_str!("../recipes/days.md"))]
#![cfg_attr(doctest, doc = include_str!("../RECIPES.md"))]
