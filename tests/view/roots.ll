; view: --function f -O0
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:1"

declare void @collect()
declare void @leaf() "gc-leaf-function"

define i32 @f(ptr addrspace(1) %kept, ptr addrspace(1) %used) gc "statepoint-example" {
  %first = load i32, ptr addrspace(1) %used
  call void @leaf()
  call void @collect()
  store i32 %first, ptr addrspace(1) %kept
  call void @collect()
  ret i32 %first
}
