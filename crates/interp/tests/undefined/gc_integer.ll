target datalayout = "e-ni:1"

@layout = constant [3 x i8] c"r.\00"

declare ptr addrspace(1) @landfall_gc_allocate(ptr, i64)

define void @safepoint() {
  ret void
}

define i32 @main(i32 %n) gc "statepoint-example" {
  %bad = icmp eq i32 %n, 2
  %object = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  %address = ptrtoint ptr addrspace(1) %object to i64
  call void @safepoint()
  %old = inttoptr i64 %address to ptr addrspace(1)
  %used = select i1 %bad, ptr addrspace(1) %old, ptr addrspace(1) %object
  %result = load i32, ptr addrspace(1) %used ; stops: the address of no exposed object
  ret i32 %result
}
