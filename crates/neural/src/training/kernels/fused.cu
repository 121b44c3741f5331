// The fused kernels. `plain.rs` states what each computes, and `cuda.rs` launches them.
//
// Tensors are bfloat16, moved eight at a time as one 16-byte pack, and all lengths here count packs. Arithmetic is in
// 32-bit floats. A kernel that reduces a row gives it LANES neighbouring threads.

#define KERNEL extern "C" __global__ void
#define EACH(i) _Pragma("unroll") for (int i = 0; i < 8; i++)
#define THREAD                                                      \
    const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x; \
    if (thread >= threads) return
#define ROW                                  \
    THREAD;                                  \
    const unsigned row = thread / LANES;     \
    const size_t start = (size_t)row * packs
#define EACH_PACK(pack, count) for (unsigned pack = thread % LANES; pack < (count); pack += LANES)

constexpr unsigned LANES = 8;
constexpr float EPSILON = 1e-6f;
constexpr float LOWEST = -1e30f;

typedef const uint4 *__restrict__ Input;
typedef uint4 *__restrict__ Output;

struct Pack {
    float at[8];
};

__device__ __forceinline__ Pack load(const uint4 *from) {
    const uint4 bits = *from;
    const unsigned pairs[4] = {bits.x, bits.y, bits.z, bits.w};
    Pack pack;
    EACH(i) pack.at[i] = __uint_as_float(i % 2 ? pairs[i / 2] & 0xffff0000u : pairs[i / 2] << 16);
    return pack;
}

__device__ __forceinline__ unsigned rounded(float low, float high) {
    unsigned pair;
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
}

__device__ __forceinline__ void store(uint4 *to, const Pack &pack) {
    const float *at = pack.at;
    *to = make_uint4(rounded(at[0], at[1]), rounded(at[2], at[3]), rounded(at[4], at[5]), rounded(at[6], at[7]));
}

__device__ __forceinline__ float dot(const Pack &left, const Pack &right) {
    float sum = 0;
    EACH(i) sum += left.at[i] * right.at[i];
    return sum;
}

// The threads of this one's group of `lanes`, a power of two.
__device__ __forceinline__ unsigned group_of(unsigned lanes) {
    return 0xffffffffu >> (32 - lanes) << (threadIdx.x % 32 / lanes * lanes);
}

__device__ __forceinline__ float sum_over(unsigned lanes, float value) {
    for (unsigned step = lanes / 2; step; step /= 2) value += __shfl_xor_sync(group_of(lanes), value, step);
    return value;
}

__device__ __forceinline__ float max_over(unsigned lanes, float value) {
    for (unsigned step = lanes / 2; step; step /= 2) value = fmaxf(value, __shfl_xor_sync(group_of(lanes), value, step));
    return value;
}

// The logarithm of the sum of the exponentials of `scale` times the first `count` numbers of a row.
__device__ __forceinline__ float log_sum_exp(const uint4 *row, unsigned count, float scale, unsigned thread) {
    float top = LOWEST, sum = 0;
    EACH_PACK(pack, (count + 7) / 8) {
        Pack x = load(row + pack);
        const float before = top;
        EACH(i) x.at[i] = pack * 8 + i < count ? x.at[i] * scale : LOWEST;
        EACH(i) top = fmaxf(top, x.at[i]);
        sum *= __expf(before - top);
        EACH(i) sum += __expf(x.at[i] - top);
    }
    const float highest = max_over(LANES, top);
    return highest + __logf(sum_over(LANES, sum * __expf(top - highest)));
}

KERNEL add(unsigned threads, Input left, Input right, Output output) {
    THREAD;
    Pack x = load(left + thread), y = load(right + thread);
    EACH(i) x.at[i] += y.at[i];
    store(output + thread, x);
}

KERNEL normalize(unsigned threads, Input input, Output output, unsigned packs) {
    ROW;
    float squares = 0;
    EACH_PACK(pack, packs) {
        const Pack x = load(input + start + pack);
        squares += dot(x, x);
    }
    const float scale = rsqrtf(sum_over(LANES, squares) / (8 * packs) + EPSILON);
    EACH_PACK(pack, packs) {
        Pack x = load(input + start + pack);
        EACH(i) x.at[i] *= scale;
        store(output + start + pack, x);
    }
}

KERNEL normalize_backward(unsigned threads, Input input, Input gradient, Output output, unsigned packs) {
    ROW;
    float squares = 0, along = 0;
    EACH_PACK(pack, packs) {
        const Pack x = load(input + start + pack);
        squares += dot(x, x);
        along += dot(x, load(gradient + start + pack));
    }
    const float scale = rsqrtf(sum_over(LANES, squares) / (8 * packs) + EPSILON);
    along = sum_over(LANES, along) / (8 * packs) * scale * scale;
    EACH_PACK(pack, packs) {
        Pack x = load(input + start + pack), g = load(gradient + start + pack);
        EACH(i) g.at[i] = (g.at[i] - x.at[i] * along) * scale;
        store(output + start + pack, g);
    }
}

// `packs` is the length of half a row.
KERNEL gate(unsigned threads, Input input, Output output, unsigned packs) {
    THREAD;
    const unsigned first = thread + thread / packs * packs;
    Pack x = load(input + first), signal = load(input + first + packs);
    EACH(i) x.at[i] *= signal.at[i] / (1 + __expf(-x.at[i]));
    store(output + thread, x);
}

KERNEL gate_backward(unsigned threads, Input input, Input gradient, Output output, unsigned packs) {
    THREAD;
    const unsigned first = thread + thread / packs * packs;
    Pack x = load(input + first), signal = load(input + first + packs), g = load(gradient + thread);
    EACH(i) {
        const float open = 1 / (1 + __expf(-x.at[i])), silu = x.at[i] * open;
        x.at[i] = g.at[i] * signal.at[i] * (open + silu * (1 - open));
        signal.at[i] = g.at[i] * silu;
    }
    store(output + first, x);
    store(output + first + packs, signal);
}

// Where a pack of `[sequence, place, part, head, pack]` belongs. A head's length must be a power of two.
struct HeadPack {
    unsigned part, within_part, first_angle;

    __device__ HeadPack(unsigned thread, unsigned places, unsigned heads, unsigned packs) {
        const unsigned pack = thread % packs, head = thread / packs % heads, token = thread / (3 * heads * packs);
        part = thread / (heads * packs) % 3;
        within_part = ((token / places * heads + head) * places + token % places) * packs + pack;
        first_angle = (token % places * packs + pack) * 4;
    }
};

__device__ __forceinline__ void turn(Pack &x, const float *cosines, const float *sines, float direction) {
    const Pack before = x;
    EACH(i) x.at[i] = before.at[i] * cosines[i / 2] + before.at[i ^ 1] * sines[i / 2] * (i % 2 ? direction : -direction);
}

KERNEL split_heads(unsigned threads, Input input, const float *__restrict__ cosines, const float *__restrict__ sines,
                   Output output, unsigned places, unsigned heads, unsigned packs, unsigned normalized) {
    THREAD;
    const HeadPack where(thread, places, heads, packs);
    Pack x = load(input + thread);
    if (where.part < 2) {
        const float scale = normalized ? rsqrtf(sum_over(packs, dot(x, x)) / (8 * packs) + EPSILON) : 1;
        EACH(i) x.at[i] *= scale;
        turn(x, cosines + where.first_angle, sines + where.first_angle, 1);
    }
    store(output + where.part * (threads / 3) + where.within_part, x);
}

KERNEL split_heads_backward(unsigned threads, Input input, Input queries, Input keys, Input values,
                            const float *__restrict__ cosines, const float *__restrict__ sines, Output output,
                            unsigned places, unsigned heads, unsigned packs, unsigned normalized) {
    THREAD;
    const HeadPack where(thread, places, heads, packs);
    Pack g = load((where.part == 0 ? queries : where.part == 1 ? keys : values) + where.within_part);
    if (where.part < 2) turn(g, cosines + where.first_angle, sines + where.first_angle, -1);
    if (where.part < 2 && normalized) {
        const Pack x = load(input + thread);
        const float scale = rsqrtf(sum_over(packs, dot(x, x)) / (8 * packs) + EPSILON);
        const float along = sum_over(packs, dot(x, g)) / (8 * packs) * scale * scale;
        EACH(i) g.at[i] = (g.at[i] - x.at[i] * along) * scale;
    }
    store(output + thread, g);
}

KERNEL swap(unsigned threads, Input input, Output output, unsigned second, unsigned third, unsigned packs) {
    THREAD;
    const unsigned row = thread / packs, block = row / (second * third);
    output[((block * third + row % third) * second + row / third % second) * packs + thread % packs] = input[thread];
}

KERNEL causal_softmax(unsigned threads, Input scores, Output output, unsigned packs, unsigned queries, float scale) {
    ROW;
    const unsigned seen = 8 * packs - queries + row % queries + 1;
    const float total = log_sum_exp(scores + start, seen, scale, thread);
    EACH_PACK(pack, packs) {
        Pack x = {};
        if (pack * 8 < seen) x = load(scores + start + pack);
        EACH(i) x.at[i] = pack * 8 + i < seen ? __expf(x.at[i] * scale - total) : 0;
        store(output + start + pack, x);
    }
}

KERNEL causal_softmax_backward(unsigned threads, Input shares, Input gradient, Output output, unsigned packs,
                               unsigned queries, float scale) {
    ROW;
    const unsigned seen_packs = (8 * packs - queries + row % queries) / 8 + 1;
    float mean = 0;
    EACH_PACK(pack, seen_packs) mean += dot(load(shares + start + pack), load(gradient + start + pack));
    mean = sum_over(LANES, mean);
    EACH_PACK(pack, packs) {
        Pack x = {};
        if (pack < seen_packs) {
            const Pack share = load(shares + start + pack), g = load(gradient + start + pack);
            EACH(i) x.at[i] = (g.at[i] - mean) * share.at[i] * scale;
        }
        store(output + start + pack, x);
    }
}

KERNEL cross_entropy(unsigned threads, Input logits, const unsigned *targets, float *losses, Output gradient,
                     unsigned packs, float weight) {
    ROW;
    const unsigned target = targets[row];
    const float total = log_sum_exp(logits + start, 8 * packs, 1, thread);
    float loss = 0;
    EACH_PACK(pack, packs) {
        Pack x = load(logits + start + pack);
        EACH(i) {
            const bool wanted = pack * 8 + i == target;
            if (wanted) loss = total - x.at[i];
            x.at[i] = target < 8 * packs ? (__expf(x.at[i] - total) - wanted) * weight : 0;
        }
        store(gradient + start + pack, x);
    }
    loss = sum_over(LANES, loss);
    if (thread % LANES == 0) losses[row] = loss;
}

KERNEL marks(unsigned threads, const unsigned *__restrict__ indices, Output output, unsigned packs, unsigned group) {
    THREAD;
    Pack counts = {};
    for (unsigned member = 0; member < group; member++) {
        const unsigned index = indices[thread / packs * group + member];
        EACH(i) counts.at[i] += thread % packs * 8 + i == index;
    }
    store(output + thread, counts);
}
