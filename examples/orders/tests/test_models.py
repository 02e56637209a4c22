from orders.models import Line, total


def test_total_counts_quantities():
    assert total([Line("tea", 350, 2), Line("cup", 900)]) == 1600
