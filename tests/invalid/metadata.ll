; The metadata that passes trust.

;--- range_odd
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !range !0 ; error: pairs
  ret void
}
!0 = !{i32 0}

;--- range_type
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !range !0 ; error: does not suit
  ret void
}
!0 = !{i8 0, i8 2}

;--- range_reused
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i8, ptr %p, !range !0
  load i32, ptr %p, !range !0 ; error: does not suit
  ret void
}
!0 = !{i8 0, i8 2}

;--- nonnull_integer
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !nonnull !0 ; error: does not suit
  ret void
}
!0 = !{}

;--- align_not_power
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load ptr, ptr %p, !align !0 ; error: power of two
  ret void
}
!0 = !{i64 3}

;--- dereferenceable_empty
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load ptr, ptr %p, !dereferenceable !0 ; error: one integer
  ret void
}
!0 = !{}

;--- weights_count
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  select i1 true, i32 0, i32 1, !prof !0 ; error: does not suit
  ret void
}
!0 = !{!"branch_weights", i32 1}

;--- tbaa_tag
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !tbaa !0 ; error: a base type
  ret void
}
!0 = !{i32 0}

;--- tbaa_cycle
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !tbaa !0 ; error: contains itself
  ret void
}
!0 = !{!1, !1, i64 0}
!1 = !{!"a", !2, i64 0}
!2 = !{!"b", !1, i64 0}

;--- scope_without_domain
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !noalias !0 ; error: a domain
  ret void
}
!0 = !{!1}
!1 = !{}

;--- object_type_of_integer
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, ptr %p, !landfall.type !0 ; error: does not suit
  ret void
}
!0 = !{!"Leaf", i64 4, i64 4}

;--- module_flag
!llvm.module.flags = !{!0} ; error: must be an integer
!0 = !{i32 8, !"PIC Level", !"high"}
