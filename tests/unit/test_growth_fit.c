/* The fit of growth, on made-up counts whose order is known. */
#include <math.h>

#include "command/detail/growth/fit.h"
#include "property.h"

static double random_between(double low, double high)
{
    return low + (high - low) * (double)(random_bits() >> 11) / 0x1p53;
}

static double random_scale(double low, double high)
{
    return exp(random_between(log(low), log(high)));
}

/* Each size is two to four times the one before it. */
static LpSizes random_sizes(void)
{
    LpSizes sizes = {LP_FEWEST_SIZES + random_below(3), {round(random_scale(10, 1000))}};
    bool doubles = random_below(2);
    for (unsigned i = 1; i < sizes.count; i++)
        sizes.at[i] = round(sizes.at[i - 1] * (doubles ? 2 : random_between(2, 4)));
    return sizes;
}

static bool is_near(double value, double wanted, double tolerance)
{
    return fabs(value - wanted) <= tolerance * wanted;
}

static double projected(const LpSizes *sizes, const LpSeries *series, double size)
{
    LpCurve curve = lp_curve_through(sizes, series, lp_fit(sizes, series).shape);
    return lp_curve_at(&curve, size);
}

static void a_power_is_found_beside_start_up_and_linear_work(void)
{
    LpSizes sizes = random_sizes();
    double order = 2 + random_below(2), weight = 1 + random_below(9);
    double largest = lp_largest_size(&sizes), term = weight * pow(largest, order);
    double start_up = round(term * random_scale(0.001, 100));
    double slope = round(term / largest * random_scale(0.001, 100));
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = start_up + slope * sizes.at[i] + weight * pow(sizes.at[i], order);

    LpFit fit = lp_fit(&sizes, &series);
    REQUIRE(lp_order_of(fit.shape) == order && fit.is_exact && !fit.doubt);
    double far = 100 * largest;
    REQUIRE(is_near(projected(&sizes, &series, far),
                    start_up + slope * far + weight * pow(far, order), 0.001));
}

static void a_rough_power_is_found(void)
{
    LpSizes sizes = random_sizes();
    double order = 2 + random_below(2);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = pow(sizes.at[i], order) * random_between(0.96, 1.04);
    REQUIRE(lp_order_of(lp_fit(&sizes, &series).shape) == order);
    double far = 100 * lp_largest_size(&sizes);
    REQUIRE(is_near(projected(&sizes, &series, far), pow(far, order), 0.25));
}

static void a_fractional_power_is_found(void)
{
    LpSizes sizes = random_sizes();
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = round(100 * pow(sizes.at[i], 1.5));
    REQUIRE(lp_order_of(lp_fit(&sizes, &series).shape) == 1.5);
}

static void an_exponential_is_found(void)
{
    bool doubles = random_below(2);
    LpSizes sizes = {LP_FEWEST_SIZES, {6 + random_below(6)}};
    double base = random_between(1.4, 3), start_up = random_scale(1, 1e6);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++) {
        sizes.at[i] = !i ? sizes.at[0] : doubles ? 2 * sizes.at[i - 1] : sizes.at[i - 1] + 3;
        series.at[i] = start_up + 100 * pow(base, sizes.at[i]);
    }
    LpShape shape = lp_fit(&sizes, &series).shape;
    REQUIRE(shape.kind == LP_GROWS_EXPONENTIALLY && is_near(shape.parameter, base, 0.001));
    REQUIRE(isfinite(projected(&sizes, &series, 1e15)));
}

static void n_log_n_is_no_power(void)
{
    LpSizes sizes = random_sizes();
    double start_up = random_scale(1, 1e7), slope = random_between(-1.4, 10);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = start_up + 10 * sizes.at[i] * (log2(sizes.at[i]) + slope);
    LpFit fit = lp_fit(&sizes, &series);
    REQUIRE(fit.shape.kind == LP_GROWS_AS_N_LOG_N && !fit.doubt);
    double far = 100 * lp_largest_size(&sizes);
    REQUIRE(
        is_near(projected(&sizes, &series, far), start_up + 10 * far * (log2(far) + slope), 0.001));
}

static void start_up_is_no_growth(void)
{
    LpSizes sizes = random_sizes();
    double start_up = round(random_scale(1, 1e9)), slope = random_below(3);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = start_up + slope * sizes.at[i];
    LpFit fit = lp_fit(&sizes, &series);
    REQUIRE(lp_order_of(fit.shape) == (slope > 0) && !fit.doubt);
    REQUIRE(is_near(projected(&sizes, &series, 1e9), start_up + slope * 1e9, 1e-6));
}

/* From some size on, each item costs up to twenty times as much. */
static void a_step_is_no_higher_order(void)
{
    LpSizes sizes = random_sizes();
    unsigned step = sizes.count - 1 - random_below(3);
    double order = 1 + random_below(2), factor = random_between(3, 20);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = pow(sizes.at[i], order) * (i >= step ? factor : 1);
    LpFit fit = lp_fit(&sizes, &series);
    REQUIRE(lp_order_of(fit.shape) <= order);
    REQUIRE(fit.doubt || step < sizes.count - 1 || order > 1);
}

static unsigned false_alarms;

static void count_alarms_on_a_table_that_doubles(void)
{
    LpSizes sizes = random_sizes();
    double load = random_between(0.5, 1), slope = random_below(2) ? 0 : random_scale(0.1, 10);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = slope * sizes.at[i] + exp2(ceil(log2(sizes.at[i] / load)));
    bool is_steep = lp_order_of(lp_fit(&sizes, &series).shape) >= LP_STEEP_ORDER;
    REQUIRE(!is_steep || sizes.at[1] != 2 * sizes.at[0]);
    false_alarms += is_steep;
}

static void count_alarms_on_rough_linear_work(void)
{
    LpSizes sizes = random_sizes();
    double roughness = random_scale(0.001, 0.2);
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++)
        series.at[i] = round(100 * sizes.at[i] * random_between(1 - roughness, 1 + roughness));
    false_alarms += lp_order_of(lp_fit(&sizes, &series).shape) >= LP_STEEP_ORDER;
}

static void any_figures_give_a_curve_through_the_last(void)
{
    LpSizes sizes = {LP_FEWEST_SIZES, {1 + (double)random_figure(40)}};
    LpSeries series;
    for (unsigned i = 0; i < sizes.count; i++) {
        sizes.at[i] = i ? sizes.at[i - 1] + 1 + (double)random_figure(40) : sizes.at[0];
        series.at[i] = (double)random_figure(50) + (i && random_below(4) ? series.at[i - 1] : 0);
    }
    REQUIRE(projected(&sizes, &series, lp_largest_size(&sizes)) == lp_last_of(&sizes, &series));
    double far = projected(&sizes, &series, 1e15);
    REQUIRE(isfinite(far) && far >= 0);
}

int main(void)
{
    enum { SEEDS = 500, ROUGH_SEEDS = 2000 };
    for_seeds(SEEDS, a_power_is_found_beside_start_up_and_linear_work);
    for_seeds(SEEDS, a_rough_power_is_found);
    for_seeds(SEEDS, a_fractional_power_is_found);
    for_seeds(SEEDS, an_exponential_is_found);
    for_seeds(SEEDS, n_log_n_is_no_power);
    for_seeds(SEEDS, start_up_is_no_growth);
    for_seeds(SEEDS, a_step_is_no_higher_order);

    for_seeds(SEEDS, any_figures_give_a_curve_through_the_last);

    /* Four rough figures can lie on a parabola by chance, which no fit can tell. */
    for_seeds(ROUGH_SEEDS, count_alarms_on_a_table_that_doubles);
    for_seeds(ROUGH_SEEDS, count_alarms_on_rough_linear_work);
    REQUIRE(false_alarms <= 2 * ROUGH_SEEDS / 200);
    return 0;
}
