//! What the optimizer knows about memory: which object a pointer is based on, which accesses may overlap, and which
//! write a load sees.

mod alias;
mod foreign;
mod objects;
mod tbaa;
mod versions;

pub use alias::*;
pub use foreign::*;
pub use objects::*;
pub use versions::*;
