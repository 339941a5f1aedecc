pub mod analysis;
pub mod diagnostic;
pub mod model;
pub mod nesting;
pub mod options;
pub mod syntax;
