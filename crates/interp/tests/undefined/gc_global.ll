target datalayout = "e-ni:1"

@layout = constant [3 x i8] c"r.\00"

declare ptr addrspace(1) @landfall_gc_allocate(ptr, i64)
declare void @landfall_gc_add_root(ptr)

define void @safepoint() {
  ret void
}

@known = global ptr addrspace(1) null
@unknown = global ptr addrspace(1) null

define i32 @main(i32 %n) gc "statepoint-example" {
  %bad = icmp eq i32 %n, 2
  %object = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  call void @landfall_gc_add_root(ptr @known)
  %cell = select i1 %bad, ptr @unknown, ptr @known
  store ptr addrspace(1) %object, ptr %cell
  call void @safepoint()
  %again = load ptr addrspace(1), ptr %cell
  %result = load i32, ptr addrspace(1) %again ; stops: stale reference
  ret i32 %result
}
