#!/bin/sh
# Stands in for nvcc while candle builds. Its kernels for quantized and mixture-of-experts models are slow to compile, and
# the trainer uses none, so they become empty files. A program that called one would fail to link.
for argument; do
    shift
    case $argument in
    */moe/*.cu | */mmq_gguf/*.cu | */mmvq_gguf.cu) set -- "$@" -x c++ /dev/null ;;
    *) set -- "$@" "$argument" ;;
    esac
done
exec "$CUDA_HOME/bin/nvcc" "$@"
