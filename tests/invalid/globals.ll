; Declarations.

;--- internal_declaration
declare internal void @f() ; error: internal

;--- common_with_value
@g = common global i32 1 ; error: must be zero

;--- appending_scalar
@g = appending global i32 1 ; error: only an array

;--- hidden_internal
@g = internal hidden global i32 1 ; error: cannot be `hidden`

;--- imported_definition
@g = dllimport global i32 1 ; error: cannot be `dllimport`

;--- declaration_in_comdat
$c = comdat any
@g = external global i32, comdat($c) ; error: comdat

;--- too_large
@g = global [4611686018427387904 x i64] zeroinitializer ; error: must be smaller

;--- alias_cycle
@a = alias i8, ptr @b ; error: cycle
@b = alias i8, getelementptr (i8, ptr @a, i32 1)

;--- alias_of_declaration
@g = external global i8
@a = alias i8, ptr @g ; error: a definition

;--- ifunc_of_variable
@g = global i8 0
@f = ifunc void (), ptr @g ; error: resolver

;--- constructors_shape
@llvm.global_ctors = appending global [1 x i32] zeroinitializer ; error: array of `{ i32, ptr, ptr }`

;--- defined_intrinsic
define void @llvm.trap() { ; error: cannot have a body
  ret void
}

;--- token_parameter
declare void @f(token) ; error: only an intrinsic

;--- late_sret
declare void @f(ptr, ptr, ptr sret(i8)) ; error: first or the second

;--- sret_with_result
declare i32 @f(ptr sret(i8)) ; error: must return `void`

;--- early_inalloca
declare void @f(ptr inalloca(i32), i32) ; error: last parameter

;--- returned_type
declare i64 @f(i32 returned) ; error: the result's type

;--- unsized_byval
%opaque = type opaque
declare void @f(ptr byval(%opaque)) ; error: has a size
