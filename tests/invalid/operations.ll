; The types of operations.
%opaque = type opaque
@g = global i32 0

;--- integer_arithmetic_on_floats
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  add float %x, %x ; error: needs integers
  ret void
}

;--- float_arithmetic_on_integers
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  fmul i32 %i, %i ; error: needs floating-point
  ret void
}

;--- negated_integer
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  fneg i32 %i ; error: needs a floating-point
  ret void
}

;--- icmp_of_floats
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  icmp eq float %x, %x ; error: integers or pointers
  ret void
}

;--- fcmp_of_pointers
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  fcmp oeq ptr %p, %p ; error: floating-point
  ret void
}

;--- trunc_widens
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  trunc i32 %i to i64 ; error: cannot convert `i32` to `i64`
  ret void
}

;--- zext_keeps_width
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  zext i32 %i to i32 ; error: cannot convert
  ret void
}

;--- cast_changes_lanes
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  sext <4 x i32> %v to <2 x i64> ; error: cannot convert
  ret void
}

;--- fpext_narrows
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  fpext float %x to half ; error: cannot convert
  ret void
}

;--- bitcast_changes_size
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  bitcast i64 %l to float ; error: cannot convert
  ret void
}

;--- bitcast_of_pointer
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  bitcast ptr %p to i64 ; error: cannot convert
  ret void
}

;--- addrspacecast_in_place
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  addrspacecast ptr %p to ptr ; error: cannot convert
  ret void
}

;--- ptrtoaddr_width
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  ptrtoaddr ptr %p to i32 ; error: cannot convert
  ret void
}

;--- select_on_integer
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  select i32 %i, i32 0, i32 1 ; error: an `i1` for each lane
  ret void
}

;--- select_lanes
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  select <2 x i1> zeroinitializer, <4 x i32> %v, <4 x i32> %v ; error: an `i1` for each lane
  ret void
}

;--- select_arms
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  select i1 true, i32 %i, i64 %l ; error: operands of one type
  ret void
}

;--- select_of_tokens
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  select i1 true, token none, token none ; error: values that have a size
  ret void
}

;--- extractvalue_past_array
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  extractvalue [2 x i32] zeroinitializer, 2 ; error: member
  ret void
}

;--- insertvalue_type
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  insertvalue { i32, i64 } undef, i32 %i, 1 ; error: has the type `i64`, not `i32`
  ret void
}

;--- extractelement_index
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  extractelement <4 x i32> %v, float %x ; error: an integer for an index
  ret void
}

;--- insertelement_type
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  insertelement <4 x i32> %v, i64 %l, i32 0 ; error: an element of its vector's type
  ret void
}

;--- shuffle_out_of_range
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 0, i32 8> ; error: below 8
  ret void
}

;--- shuffle_by_variable
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  shufflevector <4 x i32> %v, <4 x i32> %v, <4 x i32> %v ; error: below 8
  ret void
}

;--- gep_variable_field
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  getelementptr { i32, i32 }, ptr %p, i32 0, i32 %i ; error: an `i32` constant
  ret void
}

;--- gep_past_fields
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  getelementptr { i32, i32 }, ptr %p, i32 0, i32 2 ; error: no member
  ret void
}

;--- gep_into_scalar
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  getelementptr i32, ptr %p, i32 0, i32 0 ; error: no member
  ret void
}

;--- gep_float_index
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  getelementptr i32, ptr %p, float %x ; error: must be an integer
  ret void
}

;--- gep_unsized
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  getelementptr %opaque, ptr %p, i32 1 ; error: has a size
  ret void
}

;--- gep_vector_lengths
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  getelementptr [4 x i32], ptr %p, <2 x i32> zeroinitializer, <4 x i32> %v ; error: differ in length
  ret void
}

;--- alloca_unsized
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  alloca %opaque, align 1 ; error: has a size
  ret void
}

;--- alloca_count
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  alloca i8, float %x ; error: must be an integer
  ret void
}

;--- load_from_integer
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load i32, i64 %l ; error: needs a pointer
  ret void
}

;--- load_unsized
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load %opaque, ptr %p, align 1 ; error: has no size
  ret void
}

;--- load_releases
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load atomic i32, ptr %p release, align 4 ; error: cannot be `release`
  ret void
}

;--- store_acquires
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  store atomic i32 %i, ptr %p acquire, align 4 ; error: cannot be `acquire`
  ret void
}

;--- atomic_odd_size
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load atomic i24, ptr %p monotonic, align 4 ; error: power of two
  ret void
}

;--- atomic_add_of_floats
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  atomicrmw add ptr %p, float %x seq_cst ; error: cannot work on `float`
  ret void
}

;--- cmpxchg_failure
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  cmpxchg ptr %p, i32 0, i32 1 seq_cst release ; error: that fails cannot be `release`
  ret void
}

;--- weak_fence
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  fence monotonic ; error: a fence must be
  ret void
}

;--- scalable_vector
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load <vscale x 4 x i32>, ptr %p, align 4 ; error: is not supported
  ret void
}

;--- huge_value
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  load [100000000 x {}], ptr %p ; error: which is the limit
  ret void
}

;--- constant_expression
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  store i64 bitcast (ptr @g to i64), ptr %p ; error: cannot convert
  ret void
}

;--- return_type
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  ret i32 %i ; error: returns `void`, not `i32`
}
