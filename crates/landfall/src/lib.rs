//! An optimizing compiler for LLVM IR, with no LLVM inside.
