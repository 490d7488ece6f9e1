; What is wrong outside the bodies of functions.
;--- not_ir
int main() { return 0; } ; error: expected the start of a definition or a declaration, found `int`
;--- unknown_target
target triple = "aarch64-unknown-linux-gnu" ; error: is not supported
;--- layout_against_target
target triple = "i686-unknown-linux-gnu"
target datalayout = "e-i64:64" ; error: 64-bit pointers
;--- global_twice
@a = global i8 0 ; note: first defined here
declare void @a() ; error: `@a` is defined twice
;--- node_twice
!0 = !{} ; note: first defined here
!0 = !{} ; error: `!0` is defined twice
;--- undefined_type
@a = external global %missing ; error: the type `%missing` is not defined
;--- recursive_type
%a = type { [2 x %b] }
%b = type { %a } ; error: contains itself
;--- undefined_comdat
@a = global i8 0, comdat ; error: the comdat `$a` is not defined
;--- wrong_address_space
@a = global ptr @b ; error: has type `ptr addrspace(1)`, but `ptr` is expected
@b = addrspace(1) global i8 0
;--- too_few_members
@a = global [2 x i8] [i8 1] ; error: has 2 members, but this constant has 1
;--- wrong_member
@a = global { i8 } { i16 1 } ; error: has type `i16`, but `i8` is expected
;--- string_length
@a = global [2 x i8] c"abc" ; error: has type `[3 x i8]`
;--- inexact_float
@a = global float 0.1 ; error: not exactly a `float`
;--- integer_for_float
@a = global double 1 ; error: expected a floating-point number
;--- integer_width
@a = external global i8388609 ; error: from 1 to 8388608 bits
;--- vector_of_structures
@a = external global <2 x {}> ; error: a vector must hold
;--- void_member
@a = external global { void } ; error: not the type of a value
;--- unknown_attribute
attributes #0 = { nounwind speedy } ; error: expected an attribute or `}`, found `speedy`
;--- foreign_convention
declare aarch64_vector_pcs void @f() ; error: expected a type
;--- unknown_node
!0 = !DIWidget(line: 1) ; error: not a kind of metadata node
;--- missing_label
@a = global ptr blockaddress(@f, %gone) ; error: has no label `%gone`
define void @f() {
  ret void
}
;--- label_in_declaration
@a = global ptr blockaddress(@f, %b) ; error: not a function with a body
declare void @f()
;--- no_body
define void @f()
declare void @g() ; error: expected `{` and the body
;--- string_never_ends
@a = global [1 x i8] c"a ; error: the file ends inside this string
;--- comment_never_ends
@a = global i8 0 /* ; error: the file ends inside this comment
