#!/bin/sh
# Trains Duet on a machine that has nothing of Inkloom's but this folder, and no network.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
device=@DEVICE@

case ${1:-}:$# in
--:* | [0-9]*:[2-9] | [0-9]*:??) ;;
*)
    echo "usage: run.sh MINUTES FOLDER [ARGUMENT...]  check the device, train, and leave the weights in FOLDER" >&2
    echo "       run.sh -- ARGUMENT...                run the trainer with these arguments alone" >&2
    exit 2
    ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trainer=$scratch/inkloom-train
gzip -dc "$here/inkloom-train.gz" >"$trainer"
chmod +x "$trainer"
export INKLOOM_CORPUS="$here/corpus"

if [ $device = cuda ]; then
    # CUDA's libraries come with its toolkit or with PyTorch, and neither always tells the loader.
    wheels=$(python3 -c 'import nvidia; print(list(nvidia.__path__)[0])' 2>/dev/null || true)
    for folder in /usr/local/nvidia/lib64 /usr/local/cuda/lib64 ${wheels:+"$wheels"/*/lib}; do
        export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$folder"
    done
    if ldd "$trainer" 2>&1 | grep 'not found' >&2; then
        echo "error: the trainer needs NVIDIA's driver and CUDA 13: add their folders to LD_LIBRARY_PATH" >&2
        exit 1
    fi
fi

if [ "$1" = -- ]; then
    shift
    "$trainer" "$@"
else
    minutes=$1 out=$2
    shift 2
    "$trainer" check --device $device
    "$trainer" train --corpus "$INKLOOM_CORPUS" --device $device --minutes "$minutes" --out "$out" "$@"
fi
