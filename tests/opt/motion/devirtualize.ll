; opt: -O2
@vtable = linkonce_odr constant [3 x ptr] [ptr null, ptr null, ptr @method]

declare void @construct(ptr)
declare void @escape(ptr)

define linkonce_odr i32 @method(ptr %this, i32 %x) {
  %result = add i32 %x, 1
  ret i32 %result
}

define i32 @constructed_here(ptr %object) {
  store ptr getelementptr (i8, ptr @vtable, i64 16), ptr %object, !invariant.group !{}
  call void @escape(ptr %object)
  %vptr = load ptr, ptr %object, !invariant.group !{}
  %slot = load ptr, ptr %vptr, !invariant.load !{}
  %result = call i32 %slot(ptr %object, i32 1)
  ret i32 %result
}

define i32 @constructed_elsewhere(ptr %object) {
  call void @construct(ptr %object)
  %stated = load ptr, ptr %object, !invariant.group !{}
  %is_known = icmp eq ptr %stated, getelementptr (i8, ptr @vtable, i64 16)
  call void @llvm.assume(i1 %is_known)
  call void @escape(ptr %object)
  %vptr = load ptr, ptr %object, !invariant.group !{}
  %slot = load ptr, ptr %vptr, !invariant.load !{}
  %result = call i32 %slot(ptr %object, i32 1)
  ret i32 %result
}

define i32 @replaced_in_place(ptr %object) {
  store ptr getelementptr (i8, ptr @vtable, i64 16), ptr %object, !invariant.group !{}
  call void @construct(ptr %object)
  %new = call ptr @llvm.launder.invariant.group.p0(ptr %object)
  %vptr = load ptr, ptr %new, !invariant.group !{}
  %slot = load ptr, ptr %vptr, !invariant.load !{}
  %result = call i32 %slot(ptr %new, i32 1)
  ret i32 %result
}
