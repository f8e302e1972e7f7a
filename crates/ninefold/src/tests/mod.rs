//! Tests that span modules, and need what only the crate can make.

mod variants;
