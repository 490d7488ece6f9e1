//! Internal to Landfall: the reader and the printer of LLVM's text format.
