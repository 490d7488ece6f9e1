@g = global i32 0
declare void @takes(i32)

;--- unknown_instruction
define void @f() {
  %a = plus i32 1, 2 ; error: expected an instruction, found `plus`
}
;--- no_terminator
define void @f() {
  %a = add i32 1, 2
next: ; error: does not end in a terminator
  ret void
}
;--- no_blocks
define void @f() {
} ; error: at least one block
;--- undefined_value
define i32 @f() {
  %a = add i32 %missing, 1 ; error: `%missing` is not defined
  ret i32 %7
}
;--- undefined_label
define void @f() {
  br label %nowhere ; error: the label `%nowhere` is not defined
}
;--- defined_twice
define void @f(i32 %a) { ; note: first defined here
  %a = add i32 1, 2 ; error: `%a` is defined twice
  ret void
}
;--- number_out_of_order
define void @f() {
  %5 = add i32 1, 2
  %3 = add i32 1, 2 ; error: cannot be less than `%6`
  ret void
}
;--- wrong_type
define i64 @f(i32 %0) { ; note: defined here
  ret i64 %0 ; error: has type `i32`, but `i64` is expected
}
;--- wrong_type_before_definition
define void @f() {
  br label %b
a:
  store i8 %x, ptr @g ; error: has type `i32`, but `i8` is expected
  ret void
b:
  %x = load i32, ptr @g ; note: defined here
  br label %a
}
;--- value_as_label
define void @f(i32 %a) { ; note: defined here
  br label %a ; error: but `label` is expected
}
;--- named_void
define void @f() {
  %a = call void @takes(i32 1) ; error: cannot have a name
  ret void
}
;--- undeclared_callee
define void @f() {
  call void @missing() ; error: `@missing` is not declared
  ret void
}
;--- arguments_against_stated_type
define void @f() {
  call void (i32) @takes(i64 1) ; error: argument 1 has type `i64`
  ret void
}
;--- alignment
define void @f() {
  store i32 0, ptr @g, align 3 ; error: power of two
  ret void
}
;--- atomic_without_alignment
define void @f() {
  store atomic i32 0, ptr @g release, !a !{} ; error: an atomic access must have
  ret void
}
;--- member_out_of_range
define i8 @f([2 x i8] %a) {
  %b = extractvalue [2 x i8] %a, 2 ; error: with a member 2
  ret i8 %b
}
;--- local_case
define void @f(i8 %a) {
  switch i8 %a, label %b [ i8 %a, label %b ] ; error: a constant is needed
b:
  ret void
}
;--- undefined_node
define void @f() {
  ret void, !a !3 ; error: `!3` is not defined
}
;--- short_debug_record
define void @f() {
  #dbg_value(i32 0, !{}) ; error: needs 4 operands
  ret void
}
;--- first_of_two_errors
define void @f() {
  ret i8 1.5 ; error: expected an integer
}
define void @h() {
  jump
}
;--- never_closed
define void @f() { ; error: the file ends before the `}`
  ret void
