/* A user's extension, which knows mazecore only through get_include() and get_library(). */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <mazecore.h>

static PyObject *solved_maze(PyObject *module, PyObject *seed)
{
    enum { CELLS = 50, SIDE = 2 * CELLS - 1 };
    uint8_t squares[SIDE * SIDE];
    mc_recipe recipe = {
        .cell_rows = CELLS, .cell_cols = CELLS, .seed = PyLong_AsUnsignedLong(seed)};
    mc_position start = {0, 0}, goal = {SIDE - 1, SIDE - 1};
    mc_route route;
    if (mc_generate(&recipe, &(mc_output){squares, sizeof squares}, NULL, NULL) != MC_OK ||
        mc_solve(&(mc_grid){squares, SIDE, SIDE}, start, goal, &route, NULL) != MC_OK)
        return PyErr_Format(PyExc_ValueError, "mazecore failed");
    Py_ssize_t steps = (Py_ssize_t)route.length - 1;
    mc_route_free(&route);
    return Py_BuildValue("y#n", squares, (Py_ssize_t)sizeof squares, steps);
}

static PyMethodDef methods[] = {{"solved_maze", solved_maze, METH_O}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "extension", NULL, 0, methods};

PyMODINIT_FUNC PyInit_extension(void)
{
    return PyModule_Create(&definition);
}
