target datalayout = "e-ni:1"

@layout = constant [3 x i8] c"r.\00"

declare ptr addrspace(1) @landfall_gc_allocate(ptr, i64)

define void @safepoint() {
  ret void
}

define void @collects(i1 %really) gc "statepoint-example" {
  br i1 %really, label %yes, label %no
yes:
  call void @safepoint()
  ret void
no:
  ret void
}

define i32 @main(i32 %n) gc "statepoint-example" {
  %bad = icmp eq i32 %n, 2
  %object = call ptr addrspace(1) @landfall_gc_allocate(ptr @layout, i64 16)
  %pair = insertvalue {i32, ptr addrspace(1)} poison, ptr addrspace(1) %object, 1
  call void @collects(i1 true)
  call void @collects(i1 %bad) "gc-leaf-function"
  %again = extractvalue {i32, ptr addrspace(1)} %pair, 1
  %result = load i32, ptr addrspace(1) %again ; stops: lifetime has ended
  ret i32 %result
}
