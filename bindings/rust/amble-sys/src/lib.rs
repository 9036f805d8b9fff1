//! The C interface of Amble, as its headers have it. The crate `amble` is the safe one.
#![allow(non_camel_case_types, clippy::approx_constant)]

include!("generated.rs");
