while (next_frame(&pixels) && !nine_open_frame(reader, &pixels) && !nine_read_page(reader, 1))
    if (nine_next_grid(reader, &grid) == NINE_OK && grid->sure)
        show(grid->solution, grid->centres);
