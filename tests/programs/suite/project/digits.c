int count_digits(int limit);

int main(void)
{
    return count_digits(1000) != 2890;
}
