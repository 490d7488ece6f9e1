target datalayout = "e-ni:1"

@layout = constant [3 x i8] c"r.\00"

declare ptr addrspace(1) @landfall_gc_allocate(ptr, i64)

define void @safepoint() {
  ret void
}

define i32 @main(i32 %n) gc "statepoint-example" {
  %bad = icmp eq i32 %n, 2
  %object = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  %offset = select i1 %bad, i32 8, i32 0
  %inner = getelementptr i8, ptr addrspace(1) %object, i32 %offset
  store ptr addrspace(1) %inner, ptr addrspace(1) %object
  call void @safepoint() ; stops: not the start of an object
  ret i32 0
}
