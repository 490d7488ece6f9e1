target datalayout = "e-ni:1"

@layout = constant [3 x i8] c"r.\00"

declare ptr addrspace(1) @landfall_gc_allocate(ptr, i64)

define void @safepoint() {
  ret void
}

define i32 @main(i32 %n) gc "statepoint-example" {
  %bad = icmp eq i32 %n, 2
  %object = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  %bytes = alloca [16 x i8], align 8
  %typed = alloca {i64, ptr addrspace(1)}
  %local = select i1 %bad, ptr %bytes, ptr %typed
  %cell = getelementptr i8, ptr %local, i32 8
  store ptr addrspace(1) %object, ptr %cell
  call void @safepoint()
  %again = load ptr addrspace(1), ptr %cell
  %result = load i32, ptr addrspace(1) %again ; stops: stale reference
  ret i32 %result
}
