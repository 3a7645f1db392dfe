/* DLPack capsules. This is the only C that calls Python, so only the cffi module includes it. A
 * taker may give the memory back on any thread, or while Python ends, which a callback cannot bear.
 */
#ifndef MC_DLPACK_H
#define MC_DLPACK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* BEGIN CFFI */

/* A row-major array in the CPU's memory. `kind` and `flags` have DLPack's numbers. */
typedef struct {
    uintptr_t address;
    int32_t dimensions;
    int64_t shape[4];
    uint8_t kind, bits;
    bool is_versioned;
    uint64_t flags;
} mc_loan;

/* The address of make_capsule, or NULL on PyPy. */
extern void *const mc_capsule_maker;

/* END CFFI */

#ifdef PYPY_VERSION
void *const mc_capsule_maker = NULL;
#else

/* DLPack fixes the layouts of these three. */
typedef struct {
    void *data;
    int32_t device_type, device_number, dimensions;
    uint8_t kind, bits;
    uint16_t lanes;
    int64_t *shape, *strides;
    uint64_t offset;
} dl_tensor;

typedef struct dl_plain {
    dl_tensor tensor;
    void *context;
    void (*give_back)(struct dl_plain *);
} dl_plain;

typedef struct dl_versioned {
    uint32_t major, minor;
    void *context;
    void (*give_back)(struct dl_versioned *);
    uint64_t flags;
    dl_tensor tensor;
} dl_versioned;

typedef struct {
    dl_plain plain;
    dl_versioned versioned;
    int64_t shape[4], strides[4];
    PyObject *owner;
} dl_lease;

static void end_lease(dl_lease *lease)
{
    if (Py_IsInitialized()) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DecRef(lease->owner);
        PyGILState_Release(state);
    }
    free(lease);
}

static void give_back_plain(dl_plain *taken)
{
    end_lease(taken->context);
}

static void give_back_versioned(dl_versioned *taken)
{
    end_lease(taken->context);
}

/* A taker renames the capsule, and from then on the lease is its own to end. */
static void drop_capsule(PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, "dltensor"))
        give_back_plain(PyCapsule_GetPointer(capsule, "dltensor"));
    else if (PyCapsule_IsValid(capsule, "dltensor_versioned"))
        give_back_versioned(PyCapsule_GetPointer(capsule, "dltensor_versioned"));
}

static PyObject *make_capsule(PyObject *owner, const mc_loan *loan)
{
    enum { CPU = 1 };
    dl_lease *lease = calloc(1, sizeof *lease);
    if (!lease)
        return PyErr_NoMemory();
    int64_t stride = 1;
    for (int32_t i = loan->dimensions - 1; i >= 0; stride *= loan->shape[i--]) {
        lease->shape[i] = loan->shape[i];
        lease->strides[i] = stride;
    }
    dl_tensor tensor = {
        (void *)loan->address, CPU, 0, loan->dimensions, loan->kind, loan->bits, 1, lease->shape,
        lease->strides,        0};
    lease->plain = (dl_plain){tensor, lease, give_back_plain};
    lease->versioned = (dl_versioned){1, 0, lease, give_back_versioned, loan->flags, tensor};
    Py_IncRef(lease->owner = owner);
    PyObject *capsule = loan->is_versioned
                            ? PyCapsule_New(&lease->versioned, "dltensor_versioned", drop_capsule)
                            : PyCapsule_New(&lease->plain, "dltensor", drop_capsule);
    if (!capsule)
        end_lease(lease);
    return capsule;
}

void *const mc_capsule_maker = (void *)make_capsule;

#endif
#endif
